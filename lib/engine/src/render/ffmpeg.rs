//! Runs ffmpeg: one process for each chunk, one for the sound, one to join them.

use std::ffi::OsString;
use std::fmt::Write as _;
use std::fs::{File, Permissions};
use std::io::{self, Read, Seek, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::NamedTempFile;

use super::Quality;
use crate::{Error, FPS, seconds_of};

const BT709: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";

/// A running ffmpeg that reads what is written to it. Its file is removed unless [`Self::finish`] hands it over.
pub(super) struct Ffmpeg {
    child: Child,
    /// A socket, since a pipe takes twice the processor time to carry a frame.
    input: UnixStream,
    complaints: File,
    output: Option<NamedTempFile>,
}

impl Ffmpeg {
    /// Encodes raw YUV 4:2:0 frames into a chunk that can be joined to any other without encoding again.
    pub fn picture(quality: Quality, folder: &Path) -> Result<Self, Error> {
        let (width, height) = quality.size();
        let mut command = command(&format!(
            "-f rawvideo -pix_fmt yuv420p -video_size {width}x{height} -framerate {FPS} {BT709} -probesize 32 -threads 1 -i pipe:0"
        ));
        command.args(quality.x264().split(' ')).args(BT709.split(' '));
        command.args("-x264-params stitchable=1 -video_track_timescale 24000".split(' '));
        Self::start(command, folder)
    }

    /// Encodes a WAV stream as AAC.
    pub fn sound(folder: &Path) -> Result<Self, Error> {
        Self::start(command("-f wav -threads 1 -i pipe:0 -c:a aac -aac_coder fast -b:a 96k"), folder)
    }

    /// Joins `chunks` (a key and a frame count each, in `folder`), the sound and the captions into `out`.
    pub fn join(folder: &Path, chunks: &[(String, u32)], sound: &Path, srt: &str, out: &Path) -> Result<(), Error> {
        let mut list = String::new();
        for (key, frames) in chunks {
            let _ = writeln!(list, "file {key}.mp4\nduration {:.6}", seconds_of(*frames));
        }
        let mut list_file = draft(folder)?;
        list_file.write_all(list.as_bytes()).map_err(Error::at(folder))?;

        // Inside the folder every name in the list is plain hex, whatever the folder is called.
        let mut command = command("-f concat -auto_convert 0 -threads 1 -i");
        command.current_dir(folder).arg(list_file.path().file_name().unwrap_or_default());
        command.args(["-threads", "1", "-i"]).arg(file_url(sound));
        if !srt.is_empty() {
            command.args("-f srt -i pipe:0".split(' '));
        }
        command.args(
            "-c:v copy -c:a copy -c:s mov_text -video_track_timescale 24000 -movflags +faststart -map 0:v -map 1:a"
                .split(' '),
        );
        if !srt.is_empty() {
            command.args(["-map", "2:s"]);
        }
        let mut ffmpeg = Self::start(command, out.parent().unwrap_or(folder))?;
        let fed = ffmpeg.write_all(srt.as_bytes());
        ffmpeg.finish(fed)?.persist(out).map(drop).map_err(|failure| Error::at(out)(failure.error))
    }

    fn start(mut command: Command, folder: &Path) -> Result<Self, Error> {
        let output = draft(folder)?;
        let complaints = tempfile::tempfile_in(folder).map_err(Error::at(folder))?;
        command.args("-threads 1 -fflags +bitexact -f mp4 -y".split(' ')).arg(file_url(output.path()));
        let not_started = |cause| Error::Ffmpeg(format!("it could not be started: {cause}"));
        let (input, theirs) = UnixStream::pair().map_err(not_started)?;
        command
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(complaints.try_clone().map_err(Error::at(folder))?);
        let child = command.spawn().map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Error::NoFfmpeg,
            _ => not_started(cause),
        })?;
        Ok(Self { child, input, complaints, output: Some(output) })
    }

    /// Waits for the file. `fed` is how writing went: when ffmpeg has died, its own last words explain more than a broken pipe.
    pub fn finish(mut self, fed: Result<(), impl std::fmt::Display>) -> Result<NamedTempFile, Error> {
        let _ = self.input.shutdown(Shutdown::Write);
        let status = self.child.wait().map_err(|cause| Error::Ffmpeg(cause.to_string()))?;
        if !status.success() {
            let mut said = Vec::new();
            let _ = self.complaints.rewind().and_then(|()| (&self.complaints).take(600).read_to_end(&mut said));
            return Err(Error::Ffmpeg(
                format!("{} ({status})", String::from_utf8_lossy(&said).trim()).trim().to_owned(),
            ));
        }
        fed.map_err(|cause| Error::Ffmpeg(format!("it was not given all its input: {cause}")))?;
        Ok(self.output.take().expect("only finish takes the output"))
    }
}

impl Write for Ffmpeg {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.input.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        if self.output.is_some() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

pub(super) struct Probed {
    /// Every stream's codec, size, clock and header.
    pub format: String,
    pub frames: u32,
}

/// Decodes the whole of a chunk that is not to be believed. Anything that ffprobe complains of refuses it.
pub(super) fn probe(file: &Path) -> Result<Probed, Error> {
    const COUNT: &str = "nb_read_frames=";
    let arguments = "-v error -threads 1 -f mp4 -codec_whitelist h264 -max_pixels 2200000 -skip_loop_filter all -count_frames \
        -show_data_hash MD5 -of default=noprint_wrappers=1 -show_entries \
        stream=codec_name,width,height,pix_fmt,time_base,r_frame_rate,extradata_hash,nb_read_frames";
    let output = Command::new("ffprobe").args(arguments.split(' ')).arg(file_url(file)).stdin(Stdio::null()).output();
    let output = output.map_err(|cause| Error::Ffmpeg(format!("ffprobe could not be started: {cause}")))?;
    let said = String::from_utf8_lossy(&output.stdout);
    let (count, format): (Vec<_>, Vec<_>) = said.lines().partition(|line| line.starts_with(COUNT));
    let frames = count.first().and_then(|line| line[COUNT.len()..].parse().ok());
    // The reader's and the decoder's lines begin with their names in brackets. Other libraries grumble at a sandbox.
    let has_complained = output.stderr.split(|byte| *byte == b'\n').any(|line| line.starts_with(b"["));
    let frames = frames.filter(|_| output.status.success() && !has_complained);
    Ok(Probed { format: format.join(" "), frames: frames.ok_or_else(|| Error::WrongChunk("it does not play".into()))? })
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new("ffmpeg");
    command.args("-nostdin -v error -filter_threads 1".split(' ')).args(arguments.split(' '));
    command
}

/// A hidden file that is removed unless it is given a real name, and then has ordinary permissions.
pub(super) fn draft(folder: &Path) -> Result<NamedTempFile, Error> {
    tempfile::Builder::new()
        .prefix(".draft-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)
        .map_err(Error::at(folder))
}

/// Keeps ffmpeg from reading a colon in a path as a protocol.
fn file_url(path: &Path) -> OsString {
    let mut url = OsString::from("file:");
    url.push(path);
    url
}
