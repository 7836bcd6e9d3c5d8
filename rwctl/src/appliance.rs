//! The way to a running appliance's services.

use std::io::ErrorKind;
use std::os::unix::net::UnixStream;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use rw_wire::auth::{Authority, Ordered};
use rw_wire::supervisor::{OperatorDoors, operator_socket};
use rw_wire::unit::CONTROL_LIMIT;
use rw_wire::{Call, Client, Fd, Link, Protocol, Request};

pub struct Appliance {
    doors: OperatorDoors,
}

impl Appliance {
    pub async fn reach(data: &Path) -> Result<Appliance> {
        let folder = data.display();
        let stream = match operator_socket(data, |path| UnixStream::connect(path)) {
            Ok(stream) => stream,
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ConnectionRefused) => {
                bail!("no appliance is running on {folder}: start rwd-supervisor, or name its folder with --data")
            }
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                bail!("only the user who runs the appliance on {folder}, usually root, may operate it")
            }
            Err(error) => bail!("cannot reach the appliance on {folder}: {error}"),
        };
        let doors = Link::<(), OperatorDoors>::new(Fd(stream.into()), CONTROL_LIMIT)?.receive().await;
        Ok(Appliance { doors: doors.context("the supervisor did not let us in; run rwctl as the user it runs as")? })
    }

    /// Asks `rwd-auth` for something, with the operator's authority.
    pub async fn order<R: Request>(&self, request: R) -> Result<R::Reply>
    where
        Ordered<R>: Call<Reply = R::Reply>,
    {
        self.call(Ordered { authority: Authority::Shell { by: None }, request }).await
    }

    pub async fn call<C: Call>(&self, call: C) -> Result<C::Reply> {
        let service = <C::Protocol as Protocol>::SERVICE;
        let door = self.doors.get(&service).with_context(|| format!("this appliance has no {service} service"))?;
        Client::new(door.try_clone()?)?.call(call).await.map_err(|refusal| anyhow!("{refusal}"))
    }
}
