//! Recording studios, and the user types that reach across them.

use rw_wire::auth::{Authority, Ordered};
use rw_wire::booking::*;
use rw_wire::{Call, Outcome, Request};

use super::Console;
use super::flash::Flash;
use crate::reply::{Form, Reply, bad_request};

impl Console {
    async fn order_desk<R: Request>(&self, request: R) -> Outcome<R::Reply>
    where
        Ordered<R>: Call<Protocol = BookingRequest, Reply = R::Reply>,
    {
        self.web.booking.call(Ordered { authority: Authority::Console(self.credential.clone()), request }).await
    }
}

pub async fn list(console: Console) -> Reply {
    console.draw("studios", "Studios", console.order_desk(ListStudios).await?)
}

pub async fn add(console: Console, form: Form) -> Reply<Flash> {
    let [name, owner, time_zone, room, hours, rate, currency] =
        ["name", "owner", "timezone", "room", "hours", "rate", "currency"].map(|field| form.get(field).to_owned());
    console.order_desk(AddStudio { name, owner, time_zone, rooms: vec![room], hours, rate, currency }).await?;
    Ok(Flash::done("The studio is added, and its owner has been mailed. They need an account here to run it."))
}

pub async fn add_owner(console: Console, form: Form) -> Reply<Flash> {
    console.order_desk(AddStudioOwner { studio: form.get("studio").into(), email: form.email()? }).await?;
    Ok(Flash::done("They are an owner of that studio now."))
}

pub async fn close(console: Console, form: Form) -> Reply<Flash> {
    console.order_desk(CloseStudio(form.get("studio").into())).await?;
    Ok(Flash::done("The studio is closed. Its past sessions and credits stay."))
}

pub async fn set_user_type(console: Console, form: Form) -> Reply<Flash> {
    let user_type = serde_plain::from_str(form.get("type")).map_err(|_| bad_request("That is not a user type."))?;
    console
        .order_desk(SetUserType { email: form.email()?, user_type, studio: Some(form.get("studio").into()) })
        .await?;
    Ok(Flash::done("Their user type is saved."))
}
