//! Turns a kubeconfig's user into a credential that can be sent as it is.

use std::fs;
use std::path::PathBuf;

use cmgen_source::{Diagnostic, Result};
use http::HeaderValue;
use jiff::{SignedDuration, Timestamp};
use kube::config::AuthInfo;
use secrecy::ExposeSecret;

use super::{exec_plugin, oidc};

/// kubectl reads a token file again after this long.
const TOKEN_FILE_LIFETIME: SignedDuration = SignedDuration::from_mins(1);

pub(super) struct Login {
    user: AuthInfo,
    /// Refreshed OIDC tokens are saved in this kubeconfig.
    user_file: Option<PathBuf>,
}

impl Login {
    pub(super) fn new(user: AuthInfo, user_file: Option<PathBuf>) -> Self {
        Self { user, user_file }
    }

    /// Gives the user with its token or certificate filled in, and the time at which that must be done again.
    pub(super) async fn credential(&mut self) -> Result<(AuthInfo, Option<Timestamp>)> {
        let mut valid_until = self.read_token_file()?;
        let mut user = AuthInfo { token_file: None, exec: None, ..self.user.clone() };
        if let Some(provider) = self.user.auth_provider.as_mut().filter(|provider| provider.name == "oidc") {
            let (token, expiry) = oidc::id_token(&mut provider.config, self.user_file.as_deref()).await?;
            (user.auth_provider, user.token, valid_until) = (None, Some(token.into()), expiry);
        } else if let Some(plugin) = self.user.exec.as_ref().filter(|_| !has_own_credential(&user)) {
            valid_until = exec_plugin::run(plugin, &mut user)?;
        }
        // `kube` would panic on a token that fits no header.
        if user.token.as_ref().is_some_and(|token| HeaderValue::from_str(token.expose_secret()).is_err()) {
            return Err(Diagnostic::new("cannot log in: the token contains a line break or another control character")
                .help("correct the kubeconfig's user, its token file or its credential plugin"));
        }
        Ok((user, valid_until))
    }

    /// The file wins over a token beside it. The last token stays in use if the file is gone.
    fn read_token_file(&mut self) -> Result<Option<Timestamp>> {
        let Some(path) = &self.user.token_file else { return Ok(None) };
        match fs::read_to_string(path) {
            Ok(text) if !text.trim().is_empty() => self.user.token = Some(text.trim().into()),
            _ if self.user.token.is_some() => {}
            Ok(_) => return Err(Diagnostic::new(format!("the token file {path} is empty"))),
            Err(cause) => return Err(Diagnostic::new(format!("cannot read the token file {path}: {cause}"))),
        }
        Ok(Some(Timestamp::now() + TOKEN_FILE_LIFETIME))
    }
}

/// kubectl does not run the plugin of such a user.
fn has_own_credential(user: &AuthInfo) -> bool {
    let has_certificate = user.client_certificate.is_some() || user.client_certificate_data.is_some();
    user.token.is_some() || user.username.is_some() || has_certificate
}
