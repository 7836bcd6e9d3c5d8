//! A file that comes over the socket, in parts if it is longer than a message.

use std::io::{Seek, Write};

use tempfile::NamedTempFile;

use crate::failure::{Answer, Failure};
use crate::methods::Context;

impl Context {
    /// Adds the part that begins at `offset`. Gives the whole file, unless there is `more` to come.
    pub async fn receive(&self, bytes: &[u8], offset: u64, more: bool) -> Answer<Option<NamedTempFile>> {
        let mut held = self.upload.lock().await;
        let mut file = held.take().filter(|_| offset > 0).map_or_else(NamedTempFile::new, Ok)?;
        let arrived = file.stream_position()?;
        if arrived != offset {
            let message = format!(
                "This part begins at {offset}, but {arrived} bytes have arrived. Send the file again from its start."
            );
            return Err(Failure::in_field("bad_params", "offset", message));
        }
        self.daemon.ensure_room(offset + bytes.len() as u64).await?;
        file.write_all(bytes)?;
        if more {
            *held = Some(file);
            return Ok(None);
        }
        Ok(Some(file))
    }
}
