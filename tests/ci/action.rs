//! The Action's script, run as the runner would: in a shallow checkout, with all values in the environment.

use std::fs;

use super::{FROM_ENV, ODD_NAME};
use crate::support::{Project, Run, repository};

/// What the server holds: `main` with an old finding, and `topic`, which left it some commits ago.
fn origin() -> Project {
    let origin = Project::with(&[("shop/kustomization.yaml", FROM_ENV), ("shop/app.env", "OLD=\"x\"\n")]);
    origin.write("other/kustomization.yaml", FROM_ENV).write("other/app.env", "N=0\n").commit("Start");
    origin.commit("Fork");
    origin.git(&["config", "uploadpack.allowAnySHA1InWant", "true"]);
    origin.git(&["branch", "topic"]);
    for number in 1..=3 {
        origin.write("other/app.env", format!("N={number}\n")).commit("Another change");
    }
    origin.git(&["checkout", "--quiet", "topic"]);
    origin.write("shop/app.env", "PORT=993\nOLD=\"x\"\n").commit("Set the port");
    origin
}

struct Job {
    checkout: Project,
    variables: Vec<(&'static str, String)>,
}

impl Job {
    /// Checks out the commit that `origin` is at, as actions/checkout does.
    fn on(origin: &Project, reference: &str) -> Self {
        let (checkout, commit) = (Project::new(), origin.git(&["rev-parse", "HEAD"]));
        checkout.git(&["init", "--quiet"]);
        checkout.git(&["remote", "add", "origin", &format!("file://{}", origin.root().display())]);
        checkout.git(&["fetch", "--quiet", "--depth=1", "origin", &commit]);
        checkout.git(&["checkout", "--quiet", &commit]);
        let variables =
            vec![("GITHUB_SHA", commit), ("GITHUB_REF", reference.into()), ("DEFAULT_BRANCH", "main".into())];
        Self { checkout, variables }
    }

    fn with(mut self, name: &'static str, value: &str) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    fn run(&self) -> Run {
        let (mut command, home) = (self.checkout.command("bash"), self.checkout.home());
        command.arg(repository("action/review.sh")).envs(self.variables.clone()).env("RUNNER_TEMP", home);
        self.checkout
            .run(command.env("GITHUB_OUTPUT", home.join("output")).env("GITHUB_STEP_SUMMARY", home.join("summary")))
    }

    fn output(&self, name: &str) -> String {
        let outputs = self.checkout.read("../home/output");
        outputs.lines().rev().find_map(|line| line.strip_prefix(name)?.strip_prefix('=')).unwrap().into()
    }

    fn comment(&self) -> String {
        fs::read_to_string(self.output("comment-file")).unwrap()
    }
}

/// The lines that the runner reads for commands.
fn obeyed(run: &Run) -> Vec<&str> {
    assert_eq!(run.stderr, "");
    let (mut lines, mut obeyed) = (run.stdout.lines(), Vec::new());
    while let Some(line) = lines.next() {
        match line.strip_prefix("::stop-commands::") {
            Some(token) => assert!(lines.any(|line| line == format!("::{token}::"))),
            None => obeyed.push(line),
        }
    }
    obeyed
}

#[test]
fn a_pull_request_is_compared_with_what_it_was_merged_into() {
    let origin = origin();
    origin.git(&["checkout", "--quiet", "--detach", "main"]);
    origin.git(&["merge", "--quiet", "--no-edit", "topic"]);
    let job = Job::on(&origin, "refs/pull/1/merge").with("EVENT_BASE", &origin.git(&["rev-parse", "main~2"]));
    assert_eq!(obeyed(&job.run().succeeds()), [""; 0]);
    assert_eq!((job.output("since"), job.output("changed")), (origin.git(&["rev-parse", "main"]), "true".into()));
    let comment = job.comment();
    assert!(comment.contains("`cmgen check` passed") && comment.contains("PORT: 993"), "{comment}");
    assert!(!comment.contains("other") && !comment.contains("cmgen test"), "{comment}");
    assert!(job.checkout.read("../home/summary").starts_with(&comment));
    assert_eq!(job.checkout.git(&["rev-list", "--all", "--count"]), "4");
    assert_eq!(job.checkout.git(&["status", "--porcelain"]), "");
    job.with("INPUT_NEW_ONLY", "false").run().exits(1).stdout_has("::warning file=shop/app.env,line=2,");
}

#[test]
fn history_is_fetched_back_to_the_merge_base() {
    let origin = origin();
    let (main, fork) = (origin.git(&["rev-parse", "main"]), origin.git(&["merge-base", "main", "topic"]));
    for (variable, value) in [("EVENT_BASE", &*main), ("EVENT_BASE", &"0".repeat(40)), ("INPUT_SINCE", "main")] {
        let job = Job::on(&origin, "refs/heads/topic").with(variable, value);
        job.run().succeeds();
        assert_eq!(job.output("since"), fork);
    }
}

#[test]
fn an_event_without_a_base_checks_everything() {
    let job = Job::on(&origin(), "refs/heads/main");
    job.run().exits(1).stdout_has("::warning file=shop/app.env");
    assert_eq!((job.output("since"), job.output("changed")), (String::new(), "false".into()));
}

#[test]
fn failures_are_annotated_and_the_repository_s_text_stays_text() {
    let origin = origin();
    let env_file = format!("{ODD_NAME}/app.env");
    origin.write(format!("{ODD_NAME}/kustomization.yaml"), FROM_ENV).write(&env_file, "A=1\n");
    origin.cmgen(&["test", "--update"]).succeeds();
    let before = origin.commit("Add snapshots");
    origin.write(&env_file, "A=\"`touch ran` ::error::x\"\n").commit("Quote a value");

    let job = Job::on(&origin, "refs/heads/topic").with("EVENT_BASE", &before);
    let run = job.run().exits(1);
    let commands = Vec::from_iter(obeyed(&run).into_iter().map(|line| line.split_once(",line=").unwrap().0));
    let folder = ODD_NAME.replace(',', "%2C");
    assert_eq!(commands, [format!("::warning file={folder}/app.env"), format!("::error file={folder}/.cmgen.snap")]);
    assert!(job.comment().contains("- `cmgen check` **failed**.\n- `cmgen test` **failed**.\n"));
    assert!(job.checkout.read("../home/summary").contains("\n    warning[env-quotes]: "));

    let job = job.with("INPUT_FLAGS", "--exclude=$(touch${IFS}ran)\n--exclude *").with("INPUT_DIFF", "false");
    job.run().succeeds();
    let job = job.with("INPUT_SINCE", "main:refs/heads/$(touch ran)");
    job.run().exits(1).stdout_has("cannot be found");
    assert_eq!(job.checkout.git(&["status", "--porcelain"]), "");
}

#[test]
fn wrong_inputs_fail_the_job() {
    let origin = origin();
    let job = || Job::on(&origin, "refs/heads/topic").with("INPUT_SINCE", "main");
    job().with("INPUT_CHECK", "yes").run().exits(1).stdout_has("must be true or false");
    let run = job().with("INPUT_FLAGS", "--enable-hlem").run().exits(1);
    run.stdout_has("'cmgen check' could not run").stdout_has("'cmgen diff' could not run").stdout_has("--enable-helm");
}

#[test]
fn the_snapshots_of_apps_are_tested() {
    let origin = Project::from_testdata("flux");
    origin.cmgen(&["test", "--apps", "--update"]).succeeds();
    let before = origin.commit("Add snapshots");
    origin.git(&["config", "uploadpack.allowAnySHA1InWant", "true"]);
    origin.replace("apps/web.yaml", "2.1", "2.2").commit("Release");
    let job = Job::on(&origin, "refs/heads/main").with("EVENT_BASE", &before);
    job.run().exits(1).stdout_has("::error file=.cmgen-apps/clusters/production/flux-system/web.snap,");
    let comment = job.comment();
    assert!(comment.contains("`cmgen test --apps` **failed**") && !comment.contains("`cmgen test`"), "{comment}");
}
