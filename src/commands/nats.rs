//! The flags that say how to log in to a NATS server.

use std::path::PathBuf;

use anyhow::Result;
use wardroom_cluster::{Login, Server};

#[derive(clap::Args)]
#[command(next_help_heading = "NATS")]
pub(super) struct NatsFlags {
    /// The NATS server, like nats://HOST:4222. A login goes before the host, as USER:PASSWORD@ or TOKEN@, or out of
    /// other users' sight in NATS_USER and NATS_PASSWORD, or NATS_TOKEN
    #[arg(long, value_name = "URL")]
    nats: Option<String>,
    /// Log in with this .creds file
    #[arg(long, value_name = "FILE", requires = "nats")]
    creds: Option<PathBuf>,
    /// Insist on TLS, and trust only servers that this certificate signed
    #[arg(long, value_name = "FILE", requires = "nats")]
    tls_ca: Option<PathBuf>,
    /// This machine's certificate, for a server that asks for one
    #[arg(long, value_name = "FILE", requires_all = ["nats", "tls_key"])]
    tls_cert: Option<PathBuf>,
    /// The key of --tls-cert
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
}

impl NatsFlags {
    /// Connects to the server, if one was named.
    pub(super) fn connect(&self) -> Result<Option<Server>> {
        let Some(url) = self.nats.clone() else { return Ok(None) };
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let mut login = Login::default();
        login.url = url;
        (login.user, login.password) = (variable("NATS_USER"), variable("NATS_PASSWORD"));
        (login.token, login.credentials) = (variable("NATS_TOKEN"), self.creds.clone());
        (login.authority, login.identity) = (self.tls_ca.clone(), self.tls_cert.clone().zip(self.tls_key.clone()));
        Ok(Some(Server::connect(&login)?))
    }
}
