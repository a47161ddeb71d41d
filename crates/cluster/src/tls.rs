//! Explains the certificates that kubectl accepts and rustls does not.

use std::error::Error;
use std::io;

use cmgen_source::Diagnostic;
use rustls::CertificateError;

const THROUGH_KUBECTL: &str = "run `kubectl proxy` and use a kubeconfig whose server is http://127.0.0.1:8001";

/// Gives `None` if no such certificate caused the error.
pub(crate) fn explain(error: &(dyn Error + 'static)) -> Option<Diagnostic> {
    let Some(rustls::Error::InvalidCertificate(fault)) = causes(error).find_map(|cause| cause.downcast_ref()) else {
        return None;
    };
    let (cause, cure) = match fault {
        CertificateError::UnknownIssuer => (
            "the server's certificate is not signed by a known certificate authority",
            "set `certificate-authority` to the certificate that signed it, not to the server's own",
        ),
        CertificateError::UnsupportedSignatureAlgorithmContext { .. }
        | CertificateError::UnsupportedSignatureAlgorithmForPublicKeyContext { .. } => (
            "the server's certificate is signed in a way that cmgen does not support, such as with a P-521 key",
            "sign it with an RSA, P-256, P-384 or Ed25519 key",
        ),
        CertificateError::Other(other) => match other.0.downcast_ref()? {
            webpki::Error::UnsupportedCertVersion => (
                "a certificate uses X.509 version 1, which cmgen does not support",
                "issue a version 3 certificate, or replace a client certificate with a token from `kubectl create token`",
            ),
            webpki::Error::CaUsedAsEndEntity => (
                "the server's certificate is itself a certificate authority (CA:TRUE), which cmgen does not support",
                "give the server a certificate that this authority signs",
            ),
            _ => return None,
        },
        _ => return None,
    };
    Some(Diagnostic::new(cause).help(format!("{cure}; or {THROUGH_KUBECTL}")))
}

/// Lists an error and its causes, the deepest last. An `io::Error` does not give the error that it wraps as its source.
pub(crate) fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |error| match error.downcast_ref::<io::Error>().and_then(io::Error::get_ref) {
        Some(wrapped) => Some(wrapped),
        None => (*error).source(),
    })
}
