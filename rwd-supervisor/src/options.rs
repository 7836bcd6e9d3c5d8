//! The command line.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rw_sandbox::Level;

use crate::uids::UidRange;
use crate::variables::Variables;

/// Runs the Reelwright appliance in the foreground.
#[derive(clap::Parser)]
#[command(name = "rwd-supervisor", version)]
pub struct Options {
    /// The folder that holds everything it stores
    #[arg(long, value_name = "DIR")]
    pub data: PathBuf,
    /// The HTTP port; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    pub port: u16,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub listen: IpAddr,
    /// Serve Prometheus metrics at /metrics on this address, such as 127.0.0.1:9464. It asks for no sign-in
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub metrics: Option<SocketAddr>,
    /// Write mail to the log instead of sending it
    #[arg(long)]
    pub dev_mail: bool,
    /// For your own machine: mail in the log, an owner ready made, and 000000 as a sign-in code
    #[arg(long)]
    pub dev: bool,
    /// A folder of unit files that replace the built-in ones of the same name
    #[arg(long, value_name = "DIR")]
    pub units: Option<PathBuf>,
    /// full, uid, rootless, landlock or none [default: the strongest this machine can build]
    #[arg(long, value_name = "LEVEL")]
    pub isolation: Option<Level>,
    /// UIDs that nothing else on this machine uses, for the services and the shows
    #[arg(long, value_name = "A-B", default_value = "1900000000-1900999999")]
    pub uid_range: UidRange,
}

impl Options {
    /// `--dev` lets anyone in who can reach the port, so nobody else may be able to.
    pub fn check(&self, variables: &Variables) -> Result<()> {
        if self.dev {
            ensure!(self.listen.is_loopback(), "--dev listens only on loopback, not on {}", self.listen);
            for name in ["HOST_TRUST_PROXY", "FLY_APP_NAME", "EDGE_SECRET"] {
                ensure!(!variables.is_on(name), "--dev does not run behind a trusted proxy, and {name} is set");
            }
        }
        Ok(())
    }
}
