//! A browser runs an SVG's scripts with the shop's origin, and Shopware 6.6 does not look for them.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

/// With HTML inside, or able to put a script into an attribute.
const ACTIVE_ELEMENTS: [&str; 7] = ["script", "foreignobject", "handler", "set", "animate", "iframe", "embed"];
const HARMLESS_TARGETS: [&str; 6] =
    ["#", "https://", "http://", "data:image/png", "data:image/jpeg", "data:image/webp"];

pub fn is_svg(head: &[u8]) -> bool {
    let mut reader = Reader::from_reader(head);
    loop {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => return root.local_name().as_ref() == "svg",
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

pub fn check(bytes: &[u8]) -> Result<(), String> {
    match is_passive(bytes) {
        Ok(true) => Ok(()),
        Ok(false) => Err("is refused: it is an SVG that could run a script".into()),
        Err(_) => Err("is a damaged SVG".into()),
    }
}

fn is_passive(bytes: &[u8]) -> Result<bool, Box<dyn std::error::Error>> {
    // The escape character switches some encodings to bytes that this parser would read differently.
    let mut reader = Reader::from_str(str::from_utf8(bytes).ok().filter(|text| !text.contains('\x1b')).ok_or("")?);
    loop {
        let is_passive = match reader.read_event()? {
            Event::Start(element) | Event::Empty(element) => is_passive_element(&element)?,
            // Entities and default attributes add markup that is not seen here, and so does a style sheet in XSLT.
            Event::DocType(declaration) => !declaration.contains('['),
            Event::PI(instruction) => instruction.target() != "xml-stylesheet",
            Event::Eof => return Ok(true),
            _ => true,
        };
        if !is_passive {
            return Ok(false);
        }
    }
}

fn is_passive_element(element: &BytesStart) -> Result<bool, Box<dyn std::error::Error>> {
    let mut is_passive = !ACTIVE_ELEMENTS.contains(&&*element.local_name().as_ref().to_ascii_lowercase());
    for attribute in element.attributes() {
        let attribute = attribute?;
        let name = attribute.key.local_name().as_ref().to_ascii_lowercase();
        let value = quick_xml::escape::unescape(&attribute.value)?;
        is_passive &= match &*name {
            _ if attribute.key.as_namespace_binding().is_some() => {
                !value.contains("xhtml") && !value.contains("MathML")
            }
            "href" | "base" => HARMLESS_TARGETS.iter().any(|start| value.starts_with(start)),
            _ => !name.starts_with("on"),
        };
    }
    Ok(is_passive)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_drawing_passes() {
        let svg = |inner: &str| format!("<svg xmlns='http://www.w3.org/2000/svg'>{inner}</svg>");
        assert_eq!(
            check(svg("<style>a{fill:red}</style><use xlink:href='#a'/><text>a &amp; b</text>").as_bytes()),
            Ok(())
        );
        for active in [
            svg("<s:script xmlns:s='http://www.w3.org/2000/svg'>1</s:script>"),
            svg("<g onload='1'/>"),
            svg("<a href='&#106;avascript:1'/>"),
            svg("<a><set attributeName='href' to='javascript:1'/></a>"),
            svg("<form xmlns='http://www.w3.org/1999/&#120;html'/>"),
            svg("<use href='data:image/svg+xml,a'/>"),
            format!("<!DOCTYPE svg [<!ATTLIST svg onload CDATA '1'>]>{}", svg("")),
            format!("<?xml-stylesheet href='#a'?>{}", svg("")),
        ] {
            assert!(check(active.as_bytes()).unwrap_err().contains("script"), "{active}");
        }
    }
}
