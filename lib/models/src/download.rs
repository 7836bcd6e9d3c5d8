//! The two downloads. The client trusts the system's certificates and honours the usual proxy variables.

use std::time::Duration;

use reqwest::blocking::{Client, Response};
use reqwest::header::RANGE;
use reqwest::{StatusCode, Url};

use crate::pinned::Pinned;
use crate::store::Store;
use crate::{Addresses, Error, package};

const TO_CONNECT: Duration = Duration::from_secs(20);

/// Carries on from where an earlier attempt stopped, if the server can.
pub(crate) fn model(store: &mut Store, model: &Pinned, addresses: &Addresses) -> Result<(), Error> {
    let begun = store.begun(model);
    let (response, from) = get(&addresses.model, begun, addresses.patience)?;
    let kept = if response.status() == StatusCode::PARTIAL_CONTENT { begun } else { 0 };
    match store.put(model, kept, response, &from) {
        // The fault may lie in the part that was kept, which is now gone.
        Err(Error::Checksum { .. }) if kept > 0 => self::model(store, model, addresses),
        outcome => outcome,
    }
}

pub(crate) fn voices(store: &mut Store, wanted: Vec<&Pinned>, addresses: &Addresses) -> Result<(), Error> {
    let (response, from) = get(&addresses.voices, 0, addresses.patience)?;
    package::unpack(store, wanted, response, &from)
}

/// The response, and its address without any password or query, for messages.
fn get(address: &str, skip: u64, patience: Duration) -> Result<(Response, String), Error> {
    let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or_else(|| Error::Source {
        from: address.rsplit('@').next().unwrap_or_default().to_owned(),
        cause: "it is not an http:// or https:// address".to_owned(),
    })?;
    let from = url.origin().ascii_serialization() + url.path();
    rw_tls::choose_provider();
    let send = || {
        let client = Client::builder()
            .user_agent(concat!("reelwright/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(TO_CONNECT)
            .timeout(patience);
        let request = client.build()?.get(url);
        if skip == 0 { request } else { request.header(RANGE, format!("bytes={skip}-")) }.send()
    };
    let response = send().map_err(|cause| Error::reading(&from, &cause))?;
    if !response.status().is_success() {
        let cause = format!("the server answered {}", response.status());
        return Err(Error::Source { from, cause });
    }
    Ok((response, from))
}
