//! Filters a `style` attribute down to the properties that HTMLPurifier knows.

use super::css_values::{Grammar::*, Term::*, *};
use super::settings::Options;
use super::url::UrlRules;
use super::{listed, lowercase};

#[derive(Debug)]
pub struct StyleRules {
    allowed: Option<Vec<String>>,
    forbidden: Vec<String>,
    fonts: Option<Vec<String>>,
    important: bool,
    proprietary: bool,
    tricky: bool,
    trusted: bool,
    direction: bool,
    max_image_pixels: Option<u32>,
}

impl StyleRules {
    pub fn new(options: &Options, max_image_pixels: Option<u32>, direction: bool) -> Self {
        Self {
            allowed: options.list("CSS.AllowedProperties"),
            forbidden: options.list("CSS.ForbiddenProperties").unwrap_or_default(),
            fonts: options.list("CSS.AllowedFonts"),
            important: options.is_on("CSS.AllowImportant"),
            proprietary: options.is_on("CSS.Proprietary"),
            tricky: options.is_on("CSS.AllowTricky"),
            trusted: options.is_on("CSS.Trusted"),
            direction,
            max_image_pixels,
        }
    }

    pub fn clean(&self, style: &str, on_image: bool, urls: &UrlRules) -> Option<String> {
        let mut kept = Vec::new();
        for (property, value) in declarations(style).filter_map(|declaration| declaration.split_once(':')) {
            let property = lowercase(property.trim_ascii());
            let Some(value) = self.declaration(&property, value.trim_ascii(), on_image, urls) else { continue };
            match kept.iter_mut().find(|(name, _)| *name == property) {
                Some((_, earlier)) => *earlier = value,
                None => kept.push((property, value)),
            }
        }
        (!kept.is_empty()).then(|| kept.iter().flat_map(|(property, value)| [property, ":", value, ";"]).collect())
    }

    fn declaration(&self, property: &str, value: &str, on_image: bool, urls: &UrlRules) -> Option<String> {
        let names = |list: &Vec<String>| list.iter().any(|name| name == property);
        let grammar = self.grammar(property).filter(|_| self.allowed.as_ref().is_none_or(names))?;
        if names(&self.forbidden) {
            return None;
        }
        if matches!(&*lowercase(value), "inherit" | "initial" | "unset") {
            return Some(value.to_ascii_lowercase());
        }
        let unflagged = value.strip_suffix("important").and_then(|value| value.trim_ascii_end().strip_suffix('!'));
        let values = Values { urls, fonts: self.fonts.as_deref() };
        let clean = values.clean(&grammar, unflagged.unwrap_or(value).trim_ascii_end())?;
        let sizes_an_image = on_image && listed("width height min-width min-height max-width max-height", property);
        if sizes_an_image && self.max_image_pixels.is_some_and(|max| !fits(&clean, max)) {
            return None;
        }
        Some(if self.important && unflagged.is_some() { clean + " !important" } else { clean })
    }

    fn grammar(&self, property: &str) -> Option<Grammar> {
        Some(match property {
            "color" | "text-decoration-color" => One(&[Color]),
            "font" => Font,
            "font-family" => FontFamily,
            "font-size" => One(FONT_SIZE),
            "font-style" => One(FONT_STYLE),
            "font-variant" => One(FONT_VARIANT),
            "font-weight" => One(FONT_WEIGHT),
            "line-height" => One(LINE_HEIGHT),
            "letter-spacing" | "word-spacing" => One(&[Length, Word("normal")]),
            "text-align" => One(&[Word("left right center justify")]),
            "text-decoration" => NoneOrMany(&[Word("underline overline line-through")]),
            "text-decoration-line" => One(&[Word("none underline overline line-through")]),
            "text-decoration-style" => One(&[Word("solid double dotted dashed wavy")]),
            "text-decoration-thickness" => One(&[Length, Percentage, Word("auto from-font")]),
            "text-indent" => One(&[Length, Percentage]),
            "text-transform" => One(&[Word("capitalize uppercase lowercase none")]),
            "vertical-align" => {
                One(&[Length, Percentage, Word("baseline sub super top text-top middle bottom text-bottom")])
            }
            "white-space" => One(&[Word("nowrap normal pre pre-wrap pre-line")]),
            "direction" if self.direction => One(&[Word("ltr rtl")]),

            "background" => Background,
            "background-attachment" => One(ATTACHMENT),
            "background-color" => One(PAINT),
            "background-image" | "list-style-image" => One(IMAGE),
            "background-position" => Position,
            "background-repeat" => One(REPEAT),
            "background-size" => One(&[Length, Percentage, Word("auto cover contain")]),
            "list-style" => ListStyle,
            "list-style-position" => One(MARKER_POSITION),
            "list-style-type" => One(MARKER),

            "border" | "border-top" | "border-right" | "border-bottom" | "border-left" => Border,
            "border-color" => Many(4, PAINT),
            "border-style" => Many(4, BORDER_STYLE),
            "border-width" => Many(4, BORDER_WIDTH),
            "border-top-color" | "border-right-color" | "border-bottom-color" | "border-left-color" => One(PAINT),
            "border-top-style" | "border-right-style" | "border-bottom-style" | "border-left-style" => {
                One(BORDER_STYLE)
            }
            "border-top-width" | "border-right-width" | "border-bottom-width" | "border-left-width" => {
                One(BORDER_WIDTH)
            }
            "border-collapse" => One(&[Word("collapse separate")]),
            "border-spacing" => Many(2, &[Length]),
            "caption-side" => One(&[Word("top bottom")]),
            "table-layout" => One(&[Word("auto fixed")]),

            "margin" => Many(4, OFFSET),
            "margin-top" | "margin-right" | "margin-bottom" | "margin-left" => One(OFFSET),
            "padding" => Many(4, &[Size]),
            "padding-top" | "padding-right" | "padding-bottom" | "padding-left" => One(&[Size]),
            "width" | "height" => One(&[Size, Word("auto")]),
            "min-width" | "min-height" => One(&[Size]),
            "max-width" | "max-height" => One(&[Size, Word("none")]),
            "aspect-ratio" => Many(4, &[Number, Ratio, Word("auto")]),
            "clear" => One(&[Word("none left right both")]),
            "float" => One(&[Word("none left right")]),

            "border-radius" if self.proprietary => Many(4, &[Size]),
            "border-top-left-radius" | "border-top-right-radius" if self.proprietary => Many(2, &[Size]),
            "border-bottom-left-radius" | "border-bottom-right-radius" if self.proprietary => Many(2, &[Size]),
            "page-break-after" | "page-break-before" if self.proprietary => {
                One(&[Word("auto always avoid left right")])
            }
            "page-break-inside" if self.proprietary => One(&[Word("auto avoid")]),
            "display" if self.tricky => One(&[Word(
                "none block inline inline-block list-item run-in table inline-table table-caption table-cell table-row \
                 table-column table-column-group table-row-group table-header-group table-footer-group",
            )]),
            "opacity" if self.tricky => One(&[Number]),
            "overflow" if self.tricky => One(&[Word("visible hidden auto scroll")]),
            "visibility" if self.tricky => One(&[Word("visible hidden collapse")]),
            "position" if self.trusted => One(&[Word("static relative absolute fixed")]),
            "top" | "right" | "bottom" | "left" if self.trusted => One(OFFSET),
            "z-index" if self.trusted => One(&[Number, Word("auto")]),
            _ => return None,
        })
    }
}

fn declarations(style: &str) -> impl Iterator<Item = &str> {
    let mut open_quote = None;
    style.split(move |c| {
        match (open_quote, c) {
            (None, '"' | '\'') => open_quote = Some(c),
            (Some(quote), _) if quote == c => open_quote = None,
            _ => {}
        }
        c == ';' && open_quote.is_none()
    })
}
