//! TLS to PostgreSQL, by `sslmode` and `sslrootcert` as libpq means them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

use super::ConnInfo;

const SYSTEM_BUNDLES: [&str; 3] =
    ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];
const MODES: [(&str, Mode); 6] = [
    ("disable", Mode::Disable),
    ("allow", Mode::Allow),
    ("prefer", Mode::Prefer),
    ("require", Mode::Require),
    ("verify-ca", Mode::VerifyCa),
    ("verify-full", Mode::VerifyFull),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

enum Roots {
    /// Encrypt, and believe any certificate.
    Unchecked,
    File(PathBuf),
    System,
}

pub(super) struct Settings {
    pub(super) mode: Mode,
    roots: Roots,
    /// Our own certificate and its key.
    identity: Option<(PathBuf, PathBuf)>,
}

impl Settings {
    pub(super) fn of(info: &ConnInfo) -> anyhow::Result<Self> {
        let system = info.get("sslrootcert") == Some("system");
        let name = info.get("sslmode").unwrap_or(if system { "verify-full" } else { "prefer" });
        let &(_, mode) = MODES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .context("sslmode must be disable, allow, prefer, require, verify-ca or verify-full")?;
        if mode == Mode::Disable || info.is_unix_socket() {
            return Ok(Self { mode: Mode::Disable, roots: Roots::Unchecked, identity: None });
        }
        // Anybody can get a certificate from a public authority, so without the name it proves nothing.
        ensure!(!system || mode == Mode::VerifyFull, "sslrootcert=system needs sslmode=verify-full");
        let usual_file = || dirs::home_dir().map(|home| home.join(".postgresql/root.crt")).filter(|file| file.exists());
        let roots = match (info.get("sslrootcert").map(PathBuf::from).or_else(usual_file), mode) {
            _ if system => Roots::System,
            (Some(file), _) => Roots::File(file),
            (None, Mode::VerifyFull) => Roots::System,
            (None, Mode::VerifyCa) => bail!("sslmode=verify-ca needs sslrootcert, the file of the authority to trust"),
            (None, _) => Roots::Unchecked,
        };
        let identity = match (info.get("sslcert"), info.get("sslkey")) {
            (Some(certificate), Some(key)) => Some((certificate.into(), key.into())),
            (None, None) => None,
            _ => bail!("sslcert and sslkey must be given together"),
        };
        Ok(Self { mode, roots, identity })
    }

    pub(super) fn client_config(&self) -> anyhow::Result<ClientConfig> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let verifier = Verifier {
            trust: self.roots.load()?,
            check_name: self.mode == Mode::VerifyFull,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match &self.identity {
            Some((certificate, key)) => {
                let key = PrivateKeyDer::from_pem_file(key)
                    .with_context(|| format!("cannot read an unencrypted PEM key from {}", key.display()))?;
                builder.with_client_auth_cert(read_certificates(certificate)?, key).context("cannot use sslkey")?
            }
            None => builder.with_no_client_auth(),
        };
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(config)
    }

    /// The same settings for libpq, which knows `sslrootcert=system` only from version 16.
    pub(super) fn for_libpq(&self) -> Vec<(&'static str, String)> {
        let roots = match &self.roots {
            Roots::Unchecked => None,
            Roots::File(file) => Some(file.clone()),
            Roots::System => {
                let chosen = std::env::var_os("SSL_CERT_FILE").map(PathBuf::from);
                let mut bundles = chosen.into_iter().chain(SYSTEM_BUNDLES.map(PathBuf::from));
                Some(bundles.find(|file| file.exists()).unwrap_or_else(|| "system".into()))
            }
        };
        let (certificate, key) = self.identity.clone().unzip();
        let mode = MODES.iter().filter(|(_, mode)| *mode == self.mode).map(|(name, _)| ("sslmode", name.to_string()));
        let files = [("sslrootcert", roots), ("sslcert", certificate), ("sslkey", key)];
        mode.chain(files.into_iter().filter_map(|(key, file)| Some((key, file?.display().to_string())))).collect()
    }
}

#[derive(Debug)]
struct Trust {
    authorities: RootCertStore,
    /// The certificates in `sslrootcert`. A self-signed server presents one of these itself.
    listed: Vec<CertificateDer<'static>>,
}

impl Roots {
    fn load(&self) -> anyhow::Result<Option<Trust>> {
        let mut trust = Trust { authorities: RootCertStore::empty(), listed: Vec::new() };
        match self {
            Self::Unchecked => return Ok(None),
            Self::File(file) => {
                trust.listed = read_certificates(file)?;
                trust.authorities.add_parsable_certificates(trust.listed.clone());
                ensure!(!trust.authorities.is_empty(), "{} holds no usable certificate", file.display());
            }
            Self::System => {
                trust.authorities.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
                ensure!(!trust.authorities.is_empty(), "this system has no root certificates: set sslrootcert");
            }
        }
        Ok(Some(trust))
    }
}

fn read_certificates(file: &Path) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let pem = std::fs::read(file).with_context(|| format!("cannot read the certificate file {}", file.display()))?;
    let certificates = CertificateDer::pem_slice_iter(pem.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&pem));
    let certificates = certificates.collect::<Result<Vec<_>, _>>().ok().filter(|found| !found.is_empty());
    certificates.with_context(|| format!("{} holds no PEM certificate", file.display()))
}

#[derive(Debug)]
struct Verifier {
    trust: Option<Trust>,
    check_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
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
        let Some(trust) = &self.trust else { return Ok(ServerCertVerified::assertion()) };
        let parsed = ParsedCertificate::try_from(presented)?;
        let algorithms = self.algorithms.all;
        match verify_server_cert_signed_by_trust_anchor(&parsed, &trust.authorities, intermediates, now, algorithms) {
            // `openssl req -x509` marks a certificate as an authority, which rustls refuses in a server once it has
            // checked the dates. libpq takes it.
            Err(Error::InvalidCertificate(CertificateError::Other(_))) if trust.listed.contains(presented) => {}
            outcome => outcome?,
        }
        if self.check_name {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
