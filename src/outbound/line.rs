//! Connections under the policy for blocking code, which another thread can cut.

use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::runtime::Runtime;

use super::{Failure, Policy};

const TICK: Duration = Duration::from_millis(50);

pub struct Line {
    pub policy: Policy,
    /// The longest silence of a server.
    pub timeout: Duration,
    runtime: Option<Runtime>,
    is_cut: AtomicBool,
    /// The latest that was dialled.
    socket: Mutex<Option<TcpStream>>,
}

impl Line {
    pub fn new(policy: Policy, timeout: Duration) -> std::io::Result<Self> {
        let runtime = Some(tokio::runtime::Builder::new_current_thread().enable_all().build()?);
        Ok(Self { policy, timeout, runtime, is_cut: false.into(), socket: None.into() })
    }

    /// Connects to one of the very addresses that were checked.
    pub fn dial(&self, host: &str, port: u16) -> Result<TcpStream, Failure> {
        let mut result = Err(Failure::Final(format!("cannot be reached: {host} has no address")));
        for address in self.wait(self.policy.resolve(host, port), || Ok(()))? {
            result = result.or_else(|_| self.connect(address));
        }
        let socket = result?;
        *self.socket.lock() = socket.try_clone().ok();
        Ok(socket)
    }

    /// A further connection to the machine that was dialled, whichever address that machine has named.
    pub fn dial_again(&self, port: u16) -> Result<TcpStream, Failure> {
        let peer = self.socket.lock().as_ref().and_then(|socket| socket.peer_addr().ok());
        let mut peer = peer.ok_or_else(|| Failure::Silent("has closed the connection".into()))?;
        peer.set_port(port);
        self.connect(peer)
    }

    /// Runs a future until it ends, the line is cut, or `tick` fails.
    pub fn wait<T>(
        &self,
        future: impl Future<Output = Result<T, Failure>>,
        mut tick: impl FnMut() -> Result<(), Failure>,
    ) -> Result<T, Failure> {
        let mut future = std::pin::pin!(future);
        self.runtime.as_ref().expect("it stays until the drop").block_on(async {
            loop {
                if self.is_cut.load(Ordering::Relaxed) {
                    return Err(Failure::Final("was cut off".into()));
                }
                match tokio::time::timeout(TICK, &mut future).await {
                    Ok(result) => return result,
                    Err(_) => tick()?,
                }
            }
        })
    }

    /// Wakes whoever waits for the server.
    pub fn cut(&self) {
        self.is_cut.store(true, Ordering::Relaxed);
        let _ = self.socket.lock().as_ref().map(|socket| socket.shutdown(Shutdown::Both));
    }

    fn connect(&self, address: SocketAddr) -> Result<TcpStream, Failure> {
        let blocking = |socket: tokio::net::TcpStream| {
            let socket = socket.into_std()?;
            socket.set_nonblocking(false)?;
            socket.set_nodelay(true)?;
            socket.set_read_timeout(Some(self.timeout))?;
            socket.set_write_timeout(Some(self.timeout))?;
            Ok(socket)
        };
        let connecting = async {
            let socket = tokio::time::timeout(self.timeout, tokio::net::TcpStream::connect(address)).await;
            let socket = socket.map_err(|_| Failure::silent_for(self.timeout))?;
            socket.and_then(blocking).map_err(Failure::unreachable)
        };
        self.wait(connecting, || Ok(()))
    }
}

impl Drop for Line {
    /// The system's resolver cannot be interrupted.
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_timeout(Duration::from_millis(500));
        }
    }
}
