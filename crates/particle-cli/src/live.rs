//! Streams a finished render to a watcher.

use anyhow::{Context as _, Result, anyhow, ensure};
use serde_json::{Value, json};
use std::io::Write;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc;
use std::time::Duration;

/// The longest that a watcher may delay a render, name look-up included.
const PATIENCE: Duration = Duration::from_millis(1500);
/// The largest payload that listeners take.
const PAYLOAD: usize = 4 << 20;
/// The largest side at which any PNG fits in a payload.
pub const SIDE: u32 = 1000;

/// The config's `live` block. It has no `Debug`, so that the token cannot be printed by accident.
pub struct Watcher {
    pub endpoint: String,
    token: String,
}

impl Watcher {
    pub fn new(block: &Value) -> Result<Self> {
        let text = |key: &str| block[key].as_str().map(String::from);
        let watcher = text("endpoint").zip(text("token")).map(|(endpoint, token)| Self { endpoint, token });
        watcher.context(r#"the config's "live" must be {"endpoint": "host:port", "token": "text"}"#)
    }

    /// Success means only that the bytes left: a watcher never replies, even to a wrong token.
    pub fn send(&self, operations: usize, png: &[u8], system: &[u8]) -> Result<()> {
        ensure!(png.len().max(system.len()) <= PAYLOAD, "system.json is over the 4 MiB that watchers take");
        let header = json!({
            "token": self.token, "frame": 0, "operation": "render", "operationCount": operations,
            "length": png.len(), "systemLength": system.len(),
        });
        let message = [format!("{header}\n").as_bytes(), png, system].concat();
        let endpoint = self.endpoint.clone();
        let (done, outcome) = mpsc::channel();
        // A name look-up cannot be given a time limit, so the work is left behind on its own thread if it stalls.
        std::thread::Builder::new().spawn(move || done.send(deliver(&endpoint, &message)))?;
        let late =
            || anyhow!("the watcher at {} did not take the stream in time; check that it is running", self.endpoint);
        outcome.recv_timeout(PATIENCE).unwrap_or_else(|_| Err(late()))
    }
}

fn deliver(endpoint: &str, message: &[u8]) -> Result<()> {
    let mut stream = connect(endpoint).with_context(|| format!("cannot reach the watcher at {endpoint}"))?;
    stream.write_all(message).map_err(|_| {
        anyhow!("the watcher at {endpoint} hung up early, as it does on a wrong token; check the config's \"live\"")
    })
}

fn connect(endpoint: &str) -> Result<TcpStream> {
    let addresses: Vec<_> = endpoint.to_socket_addrs()?.collect();
    let mut stream = Err(anyhow!("the name has no address"));
    for address in &addresses {
        stream = stream.or_else(|_| Ok(TcpStream::connect_timeout(address, PATIENCE / addresses.len() as u32)?));
    }
    stream
}
