//! The referee's ends of a bot's three standard streams. None of them ever blocks.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};

use rustix::io::ioctl_fionbio;

use crate::process::{CHUNK_BYTES, Streams};

pub(super) struct Pipes {
    pub(super) input: Option<PipeWriter>,
    pub(super) unsent: VecDeque<u8>,
    pub(super) output: Option<PipeReader>,
    pub(super) errors: Option<PipeReader>,
    pub(super) streams: Streams,
    chunk: Vec<u8>,
    /// With the bot's end of its input open here too, writing to a dead bot raises no SIGPIPE.
    _input_end: PipeReader,
}

impl Pipes {
    /// Also gives the bot's ends: its standard input, output and error.
    pub(super) fn new(streams: Streams) -> io::Result<(Pipes, [OwnedFd; 3])> {
        let ((input_end, input), (output, output_end), (errors, errors_end)) = (io::pipe()?, io::pipe()?, io::pipe()?);
        [input.as_fd(), output.as_fd(), errors.as_fd()].iter().try_for_each(|ours| ioctl_fionbio(ours, true))?;
        let ends = [input_end.try_clone()?.into(), output_end.into(), errors_end.into()];
        let pipes = Pipes {
            input: Some(input),
            unsent: VecDeque::new(),
            output: Some(output),
            errors: Some(errors),
            streams,
            chunk: vec![0; CHUNK_BYTES],
            _input_end: input_end,
        };
        Ok((pipes, ends))
    }

    /// Writes as much of what is unsent as the pipe has room for.
    pub(super) fn flush(&mut self) {
        if let Some(Ok(length)) = self.input.as_mut().map(|input| input.write(self.unsent.as_slices().0)) {
            self.unsent.drain(..length);
        }
    }

    pub(super) fn read_output(&mut self) {
        self.streams.answered(read(&mut self.output, &mut self.chunk));
    }

    /// Returns how many bytes there were.
    pub(super) fn read_errors(&mut self) -> usize {
        let printed = read(&mut self.errors, &mut self.chunk);
        self.streams.printed(printed);
        printed.len()
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        self.read_errors();
    }
}

/// Reads what is there, and closes the pipe at its end.
fn read<'a>(pipe: &mut Option<PipeReader>, chunk: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(chunk)) {
        Some(Ok(0)) => *pipe = None,
        Some(Ok(length)) => return &chunk[..length],
        Some(Err(_)) | None => {}
    }
    &[]
}
