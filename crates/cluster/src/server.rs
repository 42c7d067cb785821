//! Reaching a NATS server and logging in.

use std::path::PathBuf;
use std::time::Duration;

use async_nats::connection::State;
use async_nats::jetstream::context::RequestErrorKind;
use async_nats::jetstream::response::Response;
use async_nats::{Client, ConnectError, ConnectErrorKind, ConnectOptions, ServerAddr, jetstream};
use percent_encoding::percent_decode_str;
use tokio::runtime::Runtime;
use wardroom_contest::ContestError;
use wardroom_core::{BadInput, HostTrouble, Stop};

use crate::account::AccountLimits;
use crate::error::{Result, failed};

const MAX_CREDENTIALS_BYTES: u64 = 64 << 10;
/// A server that has vanished without closing the connection is given up after three of these.
const PING_INTERVAL: Duration = Duration::from_secs(5);
const RECONNECT_DELAY: Duration = Duration::from_millis(500);
const STOP_POLL: Duration = Duration::from_millis(50);

/// Where a server is, and how to log in to it. It has no `Debug`, which would show its secrets.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Login {
    /// `nats://HOST:PORT` or `tls://HOST:PORT`, which may have `USER:PASSWORD@` or `TOKEN@` before the host.
    pub url: String,
    /// A user, unless the URL names one.
    pub user: Option<String>,
    /// The user's password, unless the URL has it.
    pub password: Option<String>,
    /// A token, unless the URL has a login.
    pub token: Option<String>,
    /// A `.creds` file.
    pub credentials: Option<PathBuf>,
    /// The certificate that signed the server's, in place of the system's.
    pub authority: Option<PathBuf>,
    /// This machine's certificate and its key, for a server that asks for them.
    pub identity: Option<(PathBuf, PathBuf)>,
}

/// A connection to a server with JetStream. Once made, it is made again whenever it breaks.
pub struct Server {
    pub(crate) jetstream: jetstream::Context,
    pub(crate) client: Client,
    pub(crate) runtime: Runtime,
    pub(crate) account_limits: AccountLimits,
    address: String,
}

impl Server {
    /// Connects, or says what is wrong with the URL, the login or the server.
    pub fn connect(login: &Login) -> Result<Server> {
        let (address, options) = login.options()?;
        let shown = format!("{}:{}", address.host(), address.port());
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let runtime =
            runtime.map_err(|error| HostTrouble(format!("cannot start a thread for the network: {error}")))?;
        let (client, jetstream, account_limits) = runtime.block_on(async {
            let client = options.connect(address).await.map_err(|error| refusal(&shown, &error))?;
            let jetstream = jetstream::new(client.clone());
            // Not `query_account`, which cannot read the answer of a server of version 2.9.
            match jetstream.request("INFO", &()).await {
                Ok(Response::Ok(account)) => Result::Ok((client, jetstream, AccountLimits::of(&account))),
                Err(error) if error.kind() != RequestErrorKind::NoResponders => Err(failed(error)),
                _ => Err(BadInput::new(format!("the NATS server at {shown} offers this login no JetStream"))
                    .mend("start it with `nats-server -js`, and enable JetStream for the account if it has accounts")
                    .into()),
            }
        })?;
        Ok(Server { jetstream, client, runtime, account_limits, address: shown })
    }

    /// Its host and port.
    pub fn address(&self) -> &str {
        &self.address
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// Waits on this thread for `work`, but not past a stop.
    pub(crate) fn wait<T>(&self, stop: &Stop, work: impl Future<Output = Result<T>>) -> Result<T> {
        let stopped = async {
            while !stop.is_requested() {
                tokio::time::sleep(STOP_POLL).await;
            }
            Err(ContestError::Stopped.into())
        };
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                stopped = stopped => stopped,
                done = work => done,
            }
        })
    }
}

impl Login {
    /// The address with no secret in it, and everything else as options, since the client ignores a URL's login.
    fn options(&self) -> std::result::Result<(ServerAddr, ConnectOptions), BadInput> {
        let (scheme, rest) = self.url.trim().split_once("://").unwrap_or(("nats", self.url.trim()));
        let (secret, host) = rest.rsplit_once('@').unwrap_or(("", rest));
        let address = format!("{scheme}://{host}").parse::<ServerAddr>().ok();
        let address =
            address.filter(|address| !address.host().is_empty() && !address.is_websocket()).ok_or_else(|| {
                BadInput::new("that is not the URL of a NATS server").mend("write nats://HOST:4222, or tls://HOST:4222")
            })?;
        let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let mut options = ConnectOptions::new()
            .name("wardroom")
            .ping_interval(PING_INTERVAL)
            .reconnect_delay_callback(|attempts| if attempts > 1 { RECONNECT_DELAY } else { Duration::ZERO });
        let named = Some(secret).filter(|secret| !secret.is_empty()).map(decoded);
        options = match (secret.split_once(':'), named.as_ref().or(self.user.as_ref()), &self.password) {
            (Some((user, password)), ..) => options.user_and_password(decoded(user), decoded(password)),
            (None, Some(user), Some(password)) => options.user_and_password(user.clone(), password.clone()),
            _ => match named.or(self.token.clone()) {
                Some(token) => options.token(token),
                None => options,
            },
        };
        if let Some(path) = &self.credentials {
            let text = wardroom_files::read_text(path, MAX_CREDENTIALS_BYTES)?;
            options = options.credentials(&text).map_err(|_| {
                BadInput::new("this is not a NATS .creds file, with a JWT and a seed").in_file(path.to_string_lossy())
            })?;
        }
        if let Some(authority) = &self.authority {
            options = options.add_root_certificates(readable(authority)?);
        }
        if let Some((certificate, key)) = &self.identity {
            options = options.add_client_certificate(readable(certificate)?, readable(key)?);
        }
        Ok((address, options))
    }
}

/// The client would report a missing file without naming it.
fn readable(path: &std::path::Path) -> std::result::Result<PathBuf, BadInput> {
    wardroom_files::read_bytes(path, wardroom_files::MAX_TYPED_FILE_BYTES).map(|_| path.to_owned())
}

fn refusal(address: &str, error: &ConnectError) -> BadInput {
    let about_certificates = error.to_string().to_lowercase().contains("certificate");
    match error.kind() {
        ConnectErrorKind::AuthorizationViolation | ConnectErrorKind::Authentication => {
            BadInput::new(format!("the NATS server at {address} refused the login: {}", error.kind()))
                .mend("check the user and password, the token or the .creds file")
        }
        kind if kind == ConnectErrorKind::Tls || about_certificates => {
            BadInput::new(format!("cannot make a TLS connection to the NATS server at {address}: {error}"))
                .mend("give --tls-ca the certificate that signed the server's, and use a host name that is in it")
        }
        _ => BadInput::new(format!("cannot connect to a NATS server at {address}: {error}"))
            .mend("check the URL, and that `nats-server -js` is running there"),
    }
}
