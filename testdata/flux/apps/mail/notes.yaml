owner: the mail team
