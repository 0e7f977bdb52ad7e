//! The parts of a certificate that libpq reads and rustls does not: X.509 version 1, and the common name.

use std::net::IpAddr;

use rustls::pki_types::{CertificateDer, SignatureVerificationAlgorithm, UnixTime};
use x509_cert::der::oid::AssociatedOid;
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::oid::db::rfc5280::ID_KP_SERVER_AUTH;
use x509_cert::der::{Any, Decode, Encode};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{BasicConstraints, ExtendedKeyUsage, KeyUsage, NameConstraints, SubjectAltName};
use x509_cert::spki::AlgorithmIdentifierOwned;
use x509_cert::{TbsCertificate, Version};

const LONGEST_CHAIN: u8 = 6;

type Algorithms<'a> = &'a [&'static dyn SignatureVerificationAlgorithm];

pub(super) struct Certificate(x509_cert::Certificate);

impl Certificate {
    pub fn parse(der: &CertificateDer<'_>) -> Option<Self> {
        x509_cert::Certificate::from_der(der).ok().map(Self)
    }

    /// Such a certificate says nothing but its names, dates and key, so there is nothing else to check.
    pub fn is_version_1(&self) -> bool {
        self.body().version == Version::V1 && self.body().extensions.is_none()
    }

    pub fn is_valid_at(&self, now: UnixTime) -> bool {
        let validity = &self.body().validity;
        let [from, until] = [validity.not_before, validity.not_after].map(|time| time.to_unix_duration().as_secs());
        (from..=until).contains(&now.as_secs())
    }

    pub fn limits_names(&self) -> bool {
        self.body().extensions.iter().flatten().any(|extension| extension.extn_id == NameConstraints::OID)
    }

    /// Whether a chain of signatures leads from here to a `listed` authority, through those that the database `sent`.
    pub fn is_vouched_for(&self, listed: &[Self], sent: &[Self], now: UnixTime, algorithms: Algorithms<'_>) -> bool {
        let mut last: &Self = self;
        for depth in 0..LONGEST_CHAIN {
            let issued_last = move |authority: &Self| {
                authority.is_valid_at(now) && authority.is_authority(depth) && authority.issued(last, algorithms)
            };
            if listed.iter().any(issued_last) {
                return true;
            }
            // Version 1 cannot say that it is an authority, so only a place in `listed` makes it one.
            match sent.iter().find(|authority| !authority.is_version_1() && issued_last(authority)) {
                Some(authority) => last = authority,
                None => return false,
            }
        }
        false
    }

    /// Whether it may vouch for a server through `depth` lower authorities. A limit that we do not check means no.
    fn is_authority(&self, depth: u8) -> bool {
        let body: &TbsCertificate = self.body();
        if self.is_version_1() {
            return body.subject == body.issuer;
        }
        let Ok(Some((_, basics))) = body.get::<BasicConstraints>() else { return false };
        let (Ok(usage), Ok(purposes)) = (body.get::<KeyUsage>(), body.get::<ExtendedKeyUsage>()) else { return false };
        let checked = [BasicConstraints::OID, KeyUsage::OID, ExtendedKeyUsage::OID];
        basics.ca
            && basics.path_len_constraint.is_none_or(|most| depth <= most)
            && usage.is_none_or(|(_, usage)| usage.key_cert_sign())
            && purposes.is_none_or(|(_, purposes)| purposes.0.contains(&ID_KP_SERVER_AUTH))
            && body.extensions.iter().flatten().all(|limit| !limit.critical || checked.contains(&limit.extn_id))
            && !self.limits_names()
    }

    fn issued(&self, other: &Self, algorithms: Algorithms<'_>) -> bool {
        let (Ok(message), Some(signature)) = (other.body().to_der(), other.0.signature.as_bytes()) else {
            return false;
        };
        let named = algorithms.iter().filter(|known| is(&other.body().signature, &known.signature_alg_id()));
        self.body().subject == other.body().issuer
            && self.signed(&message, signature, &named.copied().collect::<Vec<_>>())
    }

    /// Whether this certificate's key made the signature, by one of the algorithms.
    pub fn signed(&self, message: &[u8], signature: &[u8], algorithms: Algorithms<'_>) -> bool {
        let key = &self.body().subject_public_key_info;
        let Some(bits) = key.subject_public_key.as_bytes() else { return false };
        let mut fitting = algorithms.iter().filter(|known| is(&key.algorithm, &known.public_key_alg_id()));
        fitting.any(|algorithm| algorithm.verify_signature(bits, message, signature).is_ok())
    }

    pub fn public_key(&self) -> Option<Vec<u8>> {
        self.body().subject_public_key_info.to_der().ok()
    }

    /// The common name counts only where there is no alternative name of the host's kind: a name, or an address.
    pub fn has_common_name(&self, host: &str) -> bool {
        let Ok(alternatives) = self.body().get::<SubjectAltName>() else { return false };
        let is_address = host.parse::<IpAddr>().is_ok();
        let overruled = alternatives.iter().flat_map(|(_, names)| &names.0).any(|name| match name {
            GeneralName::IpAddress(_) => is_address,
            GeneralName::DnsName(_) => !is_address,
            _ => false,
        });
        let mut attributes = self.body().subject.0.iter().flat_map(|part| part.0.iter());
        let name = attributes.find(|attribute| attribute.oid == COMMON_NAME);
        let name = name.and_then(|name| str::from_utf8(name.value.value()).ok());
        !overruled && name.is_some_and(|name| matches_host(name, host))
    }

    fn body(&self) -> &TbsCertificate {
        &self.0.tbs_certificate
    }
}

/// rustls knows an algorithm by the contents of its identifier.
fn is(identifier: &AlgorithmIdentifierOwned, contents: &[u8]) -> bool {
    Any::encode_from(identifier).is_ok_and(|encoded| encoded.value() == contents)
}

/// A leading `*` stands for one label.
fn matches_host(name: &str, host: &str) -> bool {
    match (name.strip_prefix("*."), host.split_once('.')) {
        (Some(domain), Some((_, host_domain))) => !domain.is_empty() && domain.eq_ignore_ascii_case(host_domain),
        _ => name.eq_ignore_ascii_case(host),
    }
}
