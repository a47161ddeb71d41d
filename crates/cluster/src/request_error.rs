//! Why a request failed, in the terms that callers react to and in words for the user.

use std::error::Error;
use std::fmt::Display;

use cmgen_source::Diagnostic;
use kube::core::Status;

use crate::tls;

pub(crate) enum RequestError {
    /// The server answered with an error.
    Refused(Box<Status>),
    /// There was no answer, for this cause.
    Unreachable(Diagnostic),
    /// The answer could not be read. The parser's own message is left out, because it can quote a Secret.
    Garbled,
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
        let unreachable = |cause: Diagnostic| match cause.context(format!("cannot reach the cluster at {server}")) {
            error if error.help_text().is_some() => error,
            error => error.help("check that it is running, and that you are using the right context"),
        };
        let status = match self {
            Self::Refused(status) => status,
            Self::NoCredential(diagnostic) => return diagnostic.clone(),
            Self::Unreachable(cause) => return unreachable(cause.clone()),
            Self::Garbled => return unreachable(Diagnostic::new("the response is not from a Kubernetes API server")),
        };
        if let Some(namespace) = self.missing_namespace() {
            return Diagnostic::new(format!("cannot {attempt}: namespace {namespace} does not exist")).help(format!(
                "add a Namespace to the build, or create it first: kubectl create namespace {namespace}"
            ));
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

    /// Names only the deepest cause, because the errors around it say no more than that a request failed.
    pub(crate) fn unreachable(error: &(dyn Error + 'static)) -> Self {
        let deepest = || Diagnostic::new(tls::causes(error).last().unwrap_or(error).to_string());
        Self::Unreachable(tls::explain(error).unwrap_or_else(deepest))
    }
}

impl From<kube::Error> for RequestError {
    fn from(error: kube::Error) -> Self {
        match error {
            kube::Error::Api(status) => Self::Refused(status),
            kube::Error::SerdeError(_) | kube::Error::FromUtf8(_) => Self::Garbled,
            kube::Error::Service(error) if error.is::<kube::client::AuthError>() => {
                // Its own message can quote what the provider's command printed.
                Self::NoCredential(Diagnostic::new("the kubeconfig's `auth-provider` cannot renew its token"))
            }
            other => Self::unreachable(&other),
        }
    }
}
