//! The way to a running appliance's services.

use std::io::ErrorKind;
use std::os::unix::net::UnixStream;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use rw_wire::auth::{Authority, Listed, Ordered, Window};
use rw_wire::supervisor::{OperatorDoors, operator_socket};
use rw_wire::unit::CONTROL_LIMIT;
use rw_wire::{Call, Client, Fd, Link, Protocol, Request};

pub struct Appliance {
    doors: OperatorDoors,
    /// Who to name in the audit log.
    by: Option<String>,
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
        let doors = doors.context("the supervisor did not let us in; run rwctl as the user it runs as")?;
        Ok(Appliance { doors, by: None })
    }

    pub fn on_behalf_of(self, by: Option<String>) -> Appliance {
        Appliance { by, ..self }
    }

    /// Asks `rwd-auth` for something, with the operator's authority.
    pub async fn order<R: Request>(&self, request: R) -> Result<R::Reply>
    where
        Ordered<R>: Call<Reply = R::Reply>,
    {
        self.call(Ordered { authority: Authority::Shell { by: self.by.clone() }, request }).await
    }

    /// A whole list, a stretch at a time.
    pub async fn list<T, R: Request<Reply = Listed<T>>>(&self, request: impl Fn(Window) -> R) -> Result<Vec<T>>
    where
        Ordered<R>: Call<Reply = Listed<T>>,
    {
        let mut all = Vec::new();
        loop {
            let Listed { rows, total } = self.order(request(Window { skip: all.len() as u32, take: u32::MAX })).await?;
            let is_last = rows.is_empty() || all.len() + rows.len() >= total as usize;
            all.extend(rows);
            if is_last {
                return Ok(all);
            }
        }
    }

    pub async fn call<C: Call>(&self, call: C) -> Result<C::Reply> {
        let service = <C::Protocol as Protocol>::SERVICE;
        let door = self.doors.get(&service).with_context(|| format!("this appliance has no {service} service"))?;
        Client::new(door.try_clone()?)?.call(call).await.map_err(|refusal| anyhow!("{refusal}"))
    }
}
