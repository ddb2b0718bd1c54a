use std::io::{self, BufRead, Read};

use encoding_rs::{DecoderResult, Encoding};

/// Reads text as UTF-8. A BOM decides the source's encoding, else the given one; bytes that do not fit are an error.
pub struct Decoder<R> {
    source: R,
    decoder: encoding_rs::Decoder,
    buffer: Box<[u8]>,
    unread: std::ops::Range<usize>,
    state: State,
}

enum State {
    Reading,
    Malformed,
    Cut,
    /// The source has failed, and might not say so again.
    Broken(String),
    Finished,
}

impl<R: BufRead> Decoder<R> {
    pub fn new(source: R, encoding: &'static Encoding) -> Self {
        Self {
            source,
            decoder: encoding.new_decoder(),
            buffer: vec![0; 1 << 16].into(),
            unread: 0..0,
            state: State::Reading,
        }
    }
}

impl<R: BufRead> Read for Decoder<R> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        // The text before a bad byte is handed out first, so that the error is met in its own row.
        while self.unread.is_empty() {
            match self.state {
                State::Finished => return Ok(0),
                State::Malformed => {
                    let encoding = self.decoder.encoding().name();
                    return Err(io::Error::other(format!(
                        "the text is not {encoding}; save the file in UTF-8, or name its encoding, as in --encoding=windows-1252"
                    )));
                }
                State::Cut => {
                    return Err(io::Error::other(
                        "it ends inside a character: it is cut off, or needs another --encoding",
                    ));
                }
                State::Broken(ref cause) => return Err(io::Error::other(cause.clone())),
                State::Reading => {}
            }
            let bytes = match self.source.fill_buf() {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes.inspect_err(|cause| self.state = State::Broken(cause.to_string()))?,
            };
            let last = bytes.is_empty();
            let (result, read, written) =
                self.decoder.decode_to_utf8_without_replacement(bytes, &mut self.buffer, last);
            self.source.consume(read);
            self.unread = 0..written;
            match result {
                DecoderResult::Malformed(..) if last => self.state = State::Cut,
                DecoderResult::Malformed(..) => self.state = State::Malformed,
                DecoderResult::InputEmpty if last => self.state = State::Finished,
                _ => {}
            }
        }
        let count = (&self.buffer[self.unread.clone()]).read(target)?;
        self.unread.start += count;
        Ok(count)
    }
}
