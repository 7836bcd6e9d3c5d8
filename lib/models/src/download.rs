//! The two downloads. The client trusts the system's certificates and honours the usual proxy variables.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use flate2::read::GzDecoder;
use reqwest::Url;
use reqwest::blocking::{Client, Response};

use crate::pinned::Pinned;
use crate::store::Store;
use crate::{Addresses, Error};

const TO_CONNECT: Duration = Duration::from_secs(20);
/// Twice the size of the makers' package, unpacked.
const LARGEST_PACKAGE: u64 = 64 << 20;

pub(crate) fn model(store: &mut Store, model: &Pinned, addresses: &Addresses) -> Result<(), Error> {
    let (response, from) = get(&addresses.model, addresses.patience)?;
    store.put(model, response, &from)
}

/// Picks the wanted voices out of the package as it streams by. No name in it is ever used as a path.
pub(crate) fn voices(
    store: &mut Store,
    mut wanted: Vec<&Pinned>,
    addresses: &Addresses,
) -> Result<(), Error> {
    let (response, from) = get(&addresses.voices, addresses.patience)?;
    let unreadable = |cause| Error::reading(&from, &cause);
    let mut package = tar::Archive::new(GzDecoder::new(response).take(LARGEST_PACKAGE));
    for entry in package.entries().map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = entry.path().map_err(unreadable)?;
        if let Some(index) =
            wanted.iter().position(|voice| name == Path::new("package").join(voice.path))
        {
            store.put(wanted.remove(index), entry, &from)?;
        }
        if wanted.is_empty() {
            break;
        }
    }
    wanted.first().map_or(Ok(()), |voice| {
        Err(Error::Source { from: from.clone(), cause: format!("it does not hold {}", voice.path) })
    })
}

/// The response, and its address without any password or query, for messages.
fn get(address: &str, patience: Duration) -> Result<(Response, String), Error> {
    let url = Url::parse(address).map_err(|cause| Error::reading(address, &cause))?;
    let from = url.origin().ascii_serialization() + url.path();
    // This fails only if the process has chosen its provider already.
    rustls::crypto::ring::default_provider().install_default().ok();
    let client = Client::builder()
        .user_agent(concat!("reelwright/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(TO_CONNECT)
        .timeout(patience);
    let response = client
        .build()
        .and_then(|client| client.get(url).send())
        .map_err(|cause| Error::reading(&from, &cause))?;
    if !response.status().is_success() {
        return Err(Error::Source {
            from,
            cause: format!("the server answered {}", response.status()),
        });
    }
    Ok((response, from))
}
