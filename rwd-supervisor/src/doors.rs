//! One door for each caller of each service. We keep both ends, so they outlive restarts.

use std::collections::BTreeMap;
use std::io;

use rw_wire::{Entrance, Fd, Peer};

use crate::units::Units;

struct Door {
    caller: Peer,
    service: Peer,
    outside: Fd,
    inside: Fd,
}

pub struct Doors(Vec<Door>);

impl Doors {
    /// The doors that unit files ask for, and the operator's to every service.
    pub fn make(units: &Units) -> io::Result<Doors> {
        let declared =
            units.services.iter().flat_map(|unit| unit.file.calls.iter().map(|service| (unit.name, *service)));
        let everyone = units.services.iter().map(|unit| unit.name).chain([Peer::Supervisor]);
        let doors = declared.chain(everyone.map(|service| (Peer::Operator, service))).map(|(caller, service)| {
            let (outside, inside) = Fd::pair()?;
            Ok(Door { caller, service, outside, inside })
        });
        doors.collect::<io::Result<_>>().map(Doors)
    }

    pub fn of_caller(&self, caller: Peer) -> io::Result<BTreeMap<Peer, Fd>> {
        let doors = self.0.iter().filter(|door| door.caller == caller);
        doors.map(|door| Ok((door.service, door.outside.try_clone()?))).collect()
    }

    pub fn of_service(&self, service: Peer, uid_of: impl Fn(Peer) -> u32) -> io::Result<Vec<Entrance>> {
        let entrance = |door: &Door| {
            Ok(Entrance { caller: door.caller, uid: Some(uid_of(door.caller)), door: door.inside.try_clone()? })
        };
        self.0.iter().filter(|door| door.service == service).map(entrance).collect()
    }
}
