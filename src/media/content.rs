//! What a file is, judged by its bytes alone.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use md5::{Digest, Md5};

use super::svg;
use crate::outbound::Failure;

const IMAGES: [&str; 7] = ["jpg", "png", "gif", "webp", "avif", "bmp", "tif"];
const VIDEOS: [&str; 7] = ["mp4", "webm", "mkv", "mov", "avi", "wmv", "flv"];

/// Shopware unpacks an image whole for its thumbnails, at four bytes a pixel.
const MAX_PIXELS: usize = 100_000_000;
const MAX_SVG_BYTES: u64 = 5_000_000;
const HEAD_BYTES: u64 = 1 << 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Content {
    pub extension: &'static str,
    pub mime_type: &'static str,
    pub bytes: u64,
    /// MD5, as Shopware keeps it.
    pub hash: String,
}

impl Content {
    pub fn of(path: &Path) -> Result<Self, Failure> {
        let unreadable = |cause| Failure::Local(format!("cannot read {}: {cause}", path.display()));
        let (head, bytes, hash) = scan(path).map_err(unreadable)?;
        let (extension, mime_type) = match infer::get(&head).map(|kind| (kind.extension(), kind.mime_type())) {
            Some(kind @ ("jpg" | "png", _)) if is_cut_off(kind.0, &std::fs::read(path).map_err(unreadable)?) => {
                return Err(Failure::Final("is a damaged image: it is cut off".into()));
            }
            Some(kind) if IMAGES.contains(&kind.0) => check_size(path).map(|()| kind)?,
            Some(kind) if VIDEOS.contains(&kind.0) => kind,
            Some(("ogg", _)) if memchr::memmem::find(&head, b"\x80theora").is_some() => ("ogv", "video/ogg"),
            _ if bytes <= MAX_SVG_BYTES && svg::is_svg(&head) => {
                svg::check(&std::fs::read(path).map_err(unreadable)?).map_err(Failure::Final)?;
                ("svg", "image/svg+xml")
            }
            Some((_, other)) => {
                return Err(Failure::Final(format!("is {other}, not an image or video that Shopware shows")));
            }
            None => return Err(Failure::Final("is not an image or video".into())),
        };
        Ok(Self { extension, mime_type, bytes, hash })
    }
}

/// The file's start, length and hash.
fn scan(path: &Path) -> io::Result<(Vec<u8>, u64, String)> {
    let (mut file, mut head) = (File::open(path)?, Vec::with_capacity(HEAD_BYTES as usize));
    (&mut file).take(HEAD_BYTES).read_to_end(&mut head)?;
    let (mut hasher, mut bytes) = (Md5::new_with_prefix(&head), head.len() as u64);
    let mut rest = Vec::new();
    while (&mut file).take(HEAD_BYTES).read_to_end(&mut rest)? > 0 {
        hasher.update(&rest);
        bytes += rest.drain(..).len() as u64;
    }
    Ok((head, bytes, hex::encode(hasher.finalize())))
}

/// A source is remembered, so half an upload would stay in the shop. Cameras append data, so the end may be anywhere.
fn is_cut_off(extension: &str, mut bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    if extension == "png" {
        return memchr::memmem::rfind(bytes, b"IEND").is_none();
    }
    // The segments before the pixels may hold a thumbnail, with an end of its own.
    bytes = &bytes[2..];
    while let &[0xff, marker, high, low, ..] = bytes
        && (0xc0..0xff).contains(&marker)
        && marker != START_OF_SCAN
    {
        bytes = bytes.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::rfind(bytes, b"\xff\xd9").is_none()
}

fn check_size(path: &Path) -> Result<(), Failure> {
    match imagesize::size(path).map(|size| size.width.saturating_mul(size.height)) {
        Ok(1..=MAX_PIXELS) => Ok(()),
        Ok(0) | Err(_) => Err(Failure::Final("is a damaged image".into())),
        Ok(_) => Err(Failure::Final(format!("has more than {} megapixels", MAX_PIXELS / 1_000_000))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(bytes: &[u8]) -> Result<&'static str, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Content::of(file.path()).map(|content| content.extension).map_err(|failure| failure.to_string())
    }

    #[test]
    fn a_jpeg_or_png_needs_its_end() {
        let thumbnail = &b"\xff\xd8\xff\xe1\0\x06\xff\xd8\xff\xd9"[..];
        let jpeg = [thumbnail, b"\xff\xc0\0\x0b\x08\0\x08\0\x10\x01\x01\x11\0\xff\xda\0\x02pixels\xff\xd9"].concat();
        let png = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\x04\0\0\0\x04\x08\x02\0\0\0sum!\0\0\0\0IEND".to_vec();
        for (whole, extension) in [(jpeg, "jpg"), (png, "png")] {
            assert_eq!(judge(&[&whole[..], b"appended"].concat()), Ok(extension));
            assert!(judge(&whole[..whole.len() - 3]).unwrap_err().contains("cut off"));
        }
    }

    #[test]
    fn only_images_and_video_pass() {
        for (bytes, expected) in [
            (&b"GIF89a\x02\0\x03\0\0\0\0;"[..], Ok("gif")),
            (b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom", Ok("mp4")),
            (b"<?xml version='1.0'?><!-- a --><svg xmlns='http://www.w3.org/2000/svg'/>", Ok("svg")),
            (b"GIF89a\xff\xff\xff\xff\0\0\0;", Err("megapixels")),
            (b"\xff\xd8\xff\xe0", Err("damaged")),
            (b"<!DOCTYPE html><html><svg/></html>", Err("is text/html")),
            (b"%PDF-1.4", Err("is application/pdf")),
            (b"<?php echo 1;", Err("not an image")),
            (b"", Err("not an image")),
        ] {
            match (judge(bytes), expected) {
                (Err(reason), Err(fragment)) => assert!(reason.contains(fragment), "{reason}"),
                (found, expected) => assert_eq!(found, expected.map_err(String::from)),
            }
        }
    }
}
