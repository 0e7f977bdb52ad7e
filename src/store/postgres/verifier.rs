//! Judges the database's certificate. rustls does that, but for the kinds that PostgreSQL's manual has people make.

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{
    WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature, verify_tls13_signature_with_raw_key,
};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

use super::certificate::Certificate;

const NO_CHAIN: &str = "the database's certificate is X.509 v1, and no chain of current authorities without name \
    constraints leads from it to sslrootcert. Name the file of the authority that signed it, or issue it anew with a \
    subjectAltName";
const NAME_CURE: &str = "Connect by a name that it holds, or issue it anew with this one as a subjectAltName";

#[derive(Debug)]
pub(super) struct Trust {
    pub authorities: RootCertStore,
    /// The certificates in `sslrootcert`. A self-signed server presents one of these itself.
    pub listed: Vec<CertificateDer<'static>>,
}

#[derive(Debug)]
pub(super) struct Verifier {
    /// None believes any certificate.
    pub trust: Option<Trust>,
    pub check_name: bool,
    pub algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    fn check_issuer(
        &self,
        trust: &Trust,
        presented: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        now: UnixTime,
    ) -> Result<(), Error> {
        let algorithms = self.algorithms.all;
        if let Some(old) = Certificate::parse(presented).filter(Certificate::is_version_1) {
            let read = |list: &[CertificateDer<'_>]| list.iter().filter_map(Certificate::parse).collect::<Vec<_>>();
            if !old.is_vouched_for(&read(&trust.listed), &read(intermediates), now, algorithms) {
                return Err(Error::General(NO_CHAIN.to_owned()));
            }
            return old.is_valid_at(now).then_some(()).ok_or(CertificateError::Expired.into());
        }
        let parsed = ParsedCertificate::try_from(presented)?;
        match verify_server_cert_signed_by_trust_anchor(&parsed, &trust.authorities, intermediates, now, algorithms) {
            // `openssl req -x509` marks a certificate as an authority, which rustls refuses in a server once it has
            // checked the dates. libpq takes it.
            Err(Error::InvalidCertificate(CertificateError::Other(_))) if trust.listed.contains(presented) => Ok(()),
            outcome => outcome,
        }
    }
}

fn check_name(
    trust: &Trust,
    presented: &CertificateDer<'_>,
    intermediates: &[CertificateDer<'_>],
    name: &ServerName<'_>,
) -> Result<(), Error> {
    if ParsedCertificate::try_from(presented).and_then(|parsed| verify_server_name(&parsed, name)).is_ok() {
        return Ok(());
    }
    let host = name.to_str();
    let refusal = |why| Error::General(format!("the database's certificate {why} {host}. {NAME_CURE}"));
    if !Certificate::parse(presented).is_some_and(|certificate| certificate.has_common_name(&host)) {
        return Err(refusal("is not valid for name"));
    }
    // rustls holds only alternative names to an authority's limits, so a common name must not get round them.
    let unlimited = |der: &CertificateDer<'_>| Certificate::parse(der).is_some_and(|issuer| !issuer.limits_names());
    if trust.listed.is_empty() || !trust.listed.iter().all(unlimited) || !intermediates.iter().all(unlimited) {
        return Err(refusal("needs an sslrootcert file without name constraints, since it has only a common name for"));
    }
    Ok(())
}

/// A certificate that only we can read. Its key must still have signed the handshake.
fn unknown_to_rustls(certificate: &CertificateDer<'_>) -> Option<Certificate> {
    ParsedCertificate::try_from(certificate).err().and_then(|_| Certificate::parse(certificate))
}

/// A failed handshake, with what to do about it.
pub(super) fn explain(error: &Error) -> String {
    use CertificateError::{Expired, ExpiredContext, NotValidYet, NotValidYetContext, Other, UnknownIssuer};
    let cure: &str = match error {
        Error::General(our_own_words) => return our_own_words.clone(),
        Error::InvalidCertificate(UnknownIssuer) => {
            "Set sslrootcert to the authority that signed the database's certificate, or to that certificate itself \
             if it is self-signed"
        }
        Error::InvalidCertificate(Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. }) => {
            "Renew the database's certificate, or correct this machine's clock"
        }
        Error::InvalidCertificate(Other(_)) => {
            "If the database's certificate is self-signed, set sslrootcert to it. Else issue it anew with CA:FALSE \
             and a subjectAltName"
        }
        _ => {
            "The database needs TLS 1.2 or 1.3, and a certificate signed with SHA-256 or better whose key is RSA of \
             2048 bits or more, P-256, P-384 or Ed25519"
        }
    };
    format!("{error}. {cure}")
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        presented: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if let Some(trust) = &self.trust {
            self.check_issuer(trust, presented, intermediates, now)?;
            if self.check_name {
                check_name(trust, presented, intermediates, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let Some(certificate) = unknown_to_rustls(certificate) else {
            return verify_tls12_signature(message, certificate, signature, &self.algorithms);
        };
        let mut named = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signature.scheme);
        let valid = named.any(|(_, algorithms)| certificate.signed(message, signature.signature(), algorithms));
        valid.then(HandshakeSignatureValid::assertion).ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        match unknown_to_rustls(certificate).and_then(|certificate| certificate.public_key()) {
            Some(key) => verify_tls13_signature_with_raw_key(message, &key.into(), signature, &self.algorithms),
            None => verify_tls13_signature(message, certificate, signature, &self.algorithms),
        }
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
