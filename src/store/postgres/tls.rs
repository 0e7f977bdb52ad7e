//! TLS to PostgreSQL, by `sslmode` and `sslrootcert` as libpq means them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, InconsistentKeys, RootCertStore, SupportedProtocolVersion};

use super::conninfo::ConnInfo;
use super::verifier::{Trust, Verifier};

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
const VERSIONS: [(&str, u8); 4] = [("TLSv1", 0), ("TLSv1.1", 1), ("TLSv1.2", 2), ("TLSv1.3", 3)];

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
    /// Begin the handshake without asking whether the database knows TLS.
    pub(super) direct: bool,
    roots: Roots,
    /// Our own certificate and its key.
    identity: Option<(PathBuf, PathBuf)>,
    send_name: bool,
    versions: Vec<&'static SupportedProtocolVersion>,
}

impl Settings {
    pub(super) fn of(info: &ConnInfo) -> anyhow::Result<Self> {
        ensure!(info.get("gssencmode") != Some("require"), "gssencmode=require is not supported: use sslmode");
        let system = info.get("sslrootcert") == Some("system");
        let mode = info.choice("sslmode", &MODES)?.unwrap_or(if system { Mode::VerifyFull } else { Mode::Prefer });
        if mode == Mode::Disable || info.is_unix_socket() {
            let (mode, roots, versions) = (Mode::Disable, Roots::Unchecked, vec![&TLS13]);
            return Ok(Self { mode, direct: false, roots, identity: None, send_name: false, versions });
        }
        // Anybody can get a certificate from a public authority, so without the name it proves nothing.
        ensure!(!system || mode == Mode::VerifyFull, "sslrootcert=system needs sslmode=verify-full");
        let roots = match (info.get("sslrootcert").map(PathBuf::from).or_else(|| usual_file("root.crt")), mode) {
            _ if system => Roots::System,
            (Some(file), _) => Roots::File(file),
            (None, Mode::VerifyFull) => Roots::System,
            (None, Mode::VerifyCa) => bail!("sslmode=verify-ca needs sslrootcert, the file of the authority to trust"),
            (None, _) => Roots::Unchecked,
        };
        if !matches!(roots, Roots::Unchecked) {
            let set = |variable: &str| std::env::var_os(variable).filter(|file| !file.is_empty()).map(PathBuf::from);
            if let Some(list) = set("PGSSLCRL").or_else(|| set("PGSSLCRLDIR")).or_else(|| usual_file("root.crl")) {
                tracing::warn!("{} is not read: the server checks no revocation lists", list.display());
            }
        }
        let direct = info.choice("sslnegotiation", &[("postgres", false), ("direct", true)])?.unwrap_or(false);
        let weak = matches!(mode, Mode::Allow | Mode::Prefer);
        ensure!(!(direct && weak), "sslnegotiation=direct needs sslmode=require or stronger");
        let send_name = info.get("sslsni").is_none_or(|value| value.starts_with('1'));
        Ok(Self { mode, direct, roots, identity: identity(info)?, send_name, versions: versions(info)? })
    }

    pub(super) fn client_config(&self) -> anyhow::Result<ClientConfig> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let verifier = Verifier {
            trust: self.roots.load()?,
            check_name: self.mode == Mode::VerifyFull,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(Arc::clone(&provider))
            .with_protocol_versions(&self.versions)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match &self.identity {
            Some((certificate, key)) => {
                let identity = SingleCertAndKey::from(read_identity(certificate, key, &provider)?);
                builder.with_client_cert_resolver(Arc::new(identity))
            }
            None => builder.with_no_client_auth(),
        };
        config.enable_sni = self.send_name;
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
        // A file that cannot exist, or libpq would look for a certificate in its usual place.
        let certificate = certificate.or_else(|| Some("/dev/null/none".into()));
        let mode = MODES.iter().filter(|(_, mode)| *mode == self.mode).map(|(name, _)| ("sslmode", name.to_string()));
        let files = [("sslrootcert", roots), ("sslcert", certificate), ("sslkey", key)];
        mode.chain(files.into_iter().filter_map(|(key, file)| Some((key, file?.display().to_string())))).collect()
    }
}

fn usual_file(name: &str) -> Option<PathBuf> {
    dirs::home_dir().map(|home| home.join(".postgresql").join(name)).filter(|file| file.exists())
}

fn identity(info: &ConnInfo) -> anyhow::Result<Option<(PathBuf, PathBuf)>> {
    ensure!(info.get("sslcertmode") != Some("require"), "sslcertmode=require is not supported");
    if info.choice("sslcertmode", &[("allow", true), ("disable", false)])? == Some(false) {
        return Ok(None);
    }
    let file = |key, usual| info.get(key).map(PathBuf::from).or_else(|| usual_file(usual));
    match (file("sslcert", "postgresql.crt"), file("sslkey", "postgresql.key")) {
        (Some(certificate), Some(key)) if certificate.exists() => Ok(Some((certificate, key))),
        // Whether we get in without one is for the database to say.
        (Some(certificate), _) => {
            tracing::warn!("connecting without {}: it or its sslkey is missing", certificate.display());
            Ok(None)
        }
        (None, _) => Ok(None),
    }
}

fn versions(info: &ConnInfo) -> anyhow::Result<Vec<&'static SupportedProtocolVersion>> {
    let lowest = info.choice("ssl_min_protocol_version", &VERSIONS)?.unwrap_or(u8::MIN);
    let highest = info.choice("ssl_max_protocol_version", &VERSIONS)?.unwrap_or(u8::MAX);
    let allowed = [(3, &TLS13), (2, &TLS12)].into_iter().filter(|(minor, _)| (lowest..=highest).contains(minor));
    let allowed: Vec<_> = allowed.map(|(_, version)| version).collect();
    ensure!(!allowed.is_empty(), "ssl_min_protocol_version and ssl_max_protocol_version must allow TLSv1.2 or TLSv1.3");
    Ok(allowed)
}

fn read_identity(certificate: &Path, key: &Path, provider: &CryptoProvider) -> anyhow::Result<CertifiedKey> {
    let key = PrivateKeyDer::from_pem_file(key)
        .with_context(|| format!("cannot read an unencrypted PEM key from {}", key.display()))?;
    let key = provider.key_provider.load_private_key(key).context("cannot use sslkey")?;
    let identity = CertifiedKey::new(read_certificates(certificate)?, key);
    // Only a plain mismatch counts: rustls cannot read an X.509 v1 certificate, but the database can.
    ensure!(identity.keys_match() != Err(InconsistentKeys::KeyMismatch.into()), "sslkey is not the key of sslcert");
    Ok(identity)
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
