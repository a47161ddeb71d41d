//! Why a request failed, in the terms that callers react to and in words for the user.

use std::error::Error;
use std::fmt::Display;
use std::io::ErrorKind;

use cmgen_source::Diagnostic;
use kube::client::AuthError;
use kube::core::Status;

pub(crate) enum RequestError {
    /// The server answered with an error.
    Refused(Box<Status>),
    /// There was no answer that could be used, for this cause.
    Unreachable(String),
    /// No credential could be had, so nothing was sent.
    NoCredential(Diagnostic),
}

impl RequestError {
    pub(crate) fn code(&self) -> Option<u16> {
        match self {
            Self::Refused(status) => Some(status.code),
            _ => None,
        }
    }

    /// Whether every other request would fail in the same way.
    pub(crate) fn is_general(&self) -> bool {
        matches!(self.code(), None | Some(401))
    }

    /// Whether someone else changed, created or deleted the object since it was read.
    pub(crate) fn is_race(&self) -> bool {
        matches!(self.code(), Some(404 | 409)) && self.missing_namespace().is_none()
    }

    fn missing_namespace(&self) -> Option<&str> {
        let Self::Refused(status) = self else { return None };
        let details = status.details.as_ref()?;
        (status.code == 404 && details.kind == "namespaces").then_some(&details.name)
    }

    /// `attempt` completes "cannot …".
    pub(crate) fn explain(&self, attempt: impl Display, server: &str) -> Diagnostic {
        let status = match self {
            Self::Refused(status) => status,
            Self::NoCredential(diagnostic) => return diagnostic.clone(),
            Self::Unreachable(cause) => {
                return Diagnostic::new(format!("cannot reach the cluster at {server}: {cause}"))
                    .help("check that it is running, and that this is the context you mean");
            }
        };
        if let Some(namespace) = self.missing_namespace() {
            return Diagnostic::new(format!("cannot {attempt}: namespace {namespace} does not exist"))
                .help(format!("create it first: kubectl create namespace {namespace}"));
        }
        match status.code {
            401 => Diagnostic::new(format!("the cluster at {server} refused the credentials (401 Unauthorized)"))
                .help("log in again, or choose another context with --context"),
            403 if status.message.contains(" cannot ") => {
                Diagnostic::new(format!("cannot {attempt}: permission denied"))
                    .note(&status.message)
                    .help("ask for a Role that allows this, or choose another context with --context")
            }
            code => Diagnostic::new(format!("cannot {attempt}: {} (status {code})", status.message)),
        }
    }

    /// The parser's own message is left out: it can quote a Secret.
    pub(crate) fn garbled() -> Self {
        Self::Unreachable("its answer is not that of a Kubernetes API server".into())
    }

    pub(crate) fn broken(error: &(dyn Error + 'static)) -> Self {
        let root = std::iter::successors(Some(error), |error| (*error).source()).last();
        Self::Unreachable(root.unwrap_or(error).to_string())
    }
}

impl From<kube::Error> for RequestError {
    fn from(error: kube::Error) -> Self {
        match error {
            kube::Error::Api(status) => Self::Refused(status),
            kube::Error::SerdeError(_) | kube::Error::FromUtf8(_) => Self::garbled(),
            kube::Error::Auth(error) => Self::NoCredential(no_credential(&error)),
            kube::Error::Service(error) => match error.downcast_ref() {
                Some(error) => Self::NoCredential(no_credential(error)),
                None => Self::broken(&*error),
            },
            other => Self::broken(&other),
        }
    }
}

/// A plugin's standard output is never shown: it is where the credential goes.
fn no_credential(error: &AuthError) -> Diagnostic {
    match error {
        AuthError::AuthExecRun { cmd, out } => {
            let failed = Diagnostic::new(format!("the credential plugin `{cmd}` failed ({})", out.status));
            match String::from_utf8_lossy(&out.stderr).trim() {
                "" => failed,
                said => failed.note(said),
            }
        }
        AuthError::AuthExecParse(_) => Diagnostic::new("the credential plugin did not print an ExecCredential"),
        AuthError::AuthExecStart(cause) if cause.kind() == ErrorKind::NotFound => {
            Diagnostic::new("the credential plugin that the kubeconfig names is not installed")
                .help("`kubectl config view --minify` shows its command")
        }
        other => Diagnostic::new(format!("cannot get a credential: {other}")),
    }
}
