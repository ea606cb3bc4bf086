//! A client for a server whose own certificate is the kubeconfig's authority, as `openssl req -x509` makes one.
//! kubectl takes such a certificate, and rustls refuses an authority in the place of a server.

use std::sync::Arc;

use hyper_rustls::{FixedServerNameResolver, HttpsConnectorBuilder};
use hyper_util::rt::TokioExecutor;
use kube::client::{Body, ConfigExt};
use kube::{Client, Config};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{WebPkiServerVerifier, verify_server_name};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tower::{BoxError, ServiceBuilder};

/// None unless one of the kubeconfig's authorities has the server's name, and the server is reached directly.
pub fn client_if_needed(config: &Config) -> anyhow::Result<Option<Client>> {
    let Some((name, trusted)) = own_certificates(config) else { return Ok(None) };
    let mut tls = config.rustls_client_config()?;
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(authorities(config));
    let usual = WebPkiServerVerifier::builder_with_provider(roots.into(), tls.crypto_provider().clone()).build()?;
    tls.dangerous().set_certificate_verifier(Arc::new(Verifier { trusted, usual }));

    let connector = HttpsConnectorBuilder::new()
        .with_tls_config(tls)
        .https_or_http()
        .with_server_name_resolver(FixedServerNameResolver::new(name))
        .enable_http1()
        .build();
    let http = hyper_util::client::legacy::Client::builder(TokioExecutor::new()).build::<_, Body>(connector);
    let layers = ServiceBuilder::new()
        .layer(config.base_uri_layer())
        .option_layer(config.auth_layer()?)
        .layer(config.extra_headers_layer()?);
    Ok(Some(Client::new(layers.map_err(BoxError::from).service(http), &config.default_namespace)))
}

fn authorities(config: &Config) -> Vec<CertificateDer<'static>> {
    config.root_cert.iter().flatten().cloned().map(Into::into).collect()
}

/// The server's name, and the authorities that have it.
fn own_certificates(config: &Config) -> Option<(ServerName<'static>, Vec<CertificateDer<'static>>)> {
    if config.proxy_url.is_some() || config.accept_invalid_certs {
        return None;
    }
    let host = config.tls_server_name.as_deref().or(config.cluster_url.host())?;
    let name = ServerName::try_from(host.trim_matches(['[', ']']).to_owned()).ok()?;
    let mut own = authorities(config);
    own.retain(|it| ParsedCertificate::try_from(it).and_then(|it| verify_server_name(&it, &name)).is_ok());
    (!own.is_empty()).then_some((name, own))
}

/// Takes exactly the certificates that it is given, and otherwise checks as usual.
#[derive(Debug)]
struct Verifier {
    trusted: Vec<CertificateDer<'static>>,
    usual: Arc<WebPkiServerVerifier>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.trusted.contains(own) {
            return Ok(ServerCertVerified::assertion());
        }
        self.usual.verify_server_cert(own, chain, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        own: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls12_signature(message, own, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        own: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls13_signature(message, own, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.usual.supported_verify_schemes()
    }
}
