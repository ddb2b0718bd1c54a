//! The elements and attributes that Shopware's HTMLPurifier knows: XHTML 1.0 Transitional and some of HTML5.
//! An allow-list can only choose among these, or declare its own.

use super::attributes::Syntax;
use super::listed;

/// Where an element may stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Inline,
    Block,
    /// Only in a parent that names it, such as `li`.
    Part,
}

/// What an element may hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Nothing,
    Inline,
    Flow,
    /// Flow, but only inline content within an inline parent.
    AsParent,
    /// Text that is not HTML.
    Raw,
    List,
    Table,
    /// The named elements and no text.
    Parts(&'static str),
}

/// `None` for an element that needs a `custom_tags` entry or an option.
pub fn standard(name: &str) -> Option<(Level, Content)> {
    Some(match name {
        "a" | "abbr" | "acronym" | "b" | "bdo" | "big" | "cite" | "code" | "dfn" | "em" | "font" | "i" | "kbd"
        | "mark" | "q" | "s" | "samp" | "small" | "span" | "strike" | "strong" | "sub" | "sup" | "tt" | "u" | "var" => {
            (Level::Inline, Content::Inline)
        }
        "br" | "img" | "input" | "wbr" => (Level::Inline, Content::Nothing),
        "del" | "ins" => (Level::Inline, Content::AsParent),
        "figcaption" => (Level::Inline, Content::Flow),
        "address" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "p" | "pre" => (Level::Block, Content::Inline),
        "hr" => (Level::Block, Content::Nothing),
        // Shopware declares nearly all of HTML5 as blocks, even `time` and `source`.
        "article" | "aside" | "audio" | "bdi" | "blockquote" | "canvas" | "center" | "datalist" | "details"
        | "dialog" | "div" | "embed" | "figure" | "footer" | "header" | "main" | "menu" | "meter" | "nav"
        | "output" | "progress" | "rp" | "rt" | "ruby" | "section" | "source" | "summary" | "svg" | "time"
        | "track" | "video" => (Level::Block, Content::Flow),
        "ol" | "ul" => (Level::Block, Content::List),
        "dir" => (Level::Block, Content::Parts("li")),
        "dl" => (Level::Block, Content::Parts("dt dd")),
        "table" => (Level::Block, Content::Table),
        "dd" | "li" | "td" | "th" => (Level::Part, Content::Flow),
        "caption" | "dt" => (Level::Part, Content::Inline),
        "tbody" | "tfoot" | "thead" => (Level::Part, Content::Parts("tr")),
        "tr" => (Level::Part, Content::Parts("td th")),
        "colgroup" => (Level::Part, Content::Parts("col")),
        "col" => (Level::Part, Content::Nothing),
        _ => return None,
    })
}

/// Known with `HTML.Trusted` or `HTML.Forms`.
pub fn form(name: &str) -> Option<(Level, Content)> {
    Some(match name {
        "fieldset" | "form" => (Level::Block, Content::Flow),
        "button" => (Level::Inline, Content::Flow),
        "label" | "legend" | "textarea" => (Level::Inline, Content::Inline),
        "select" => (Level::Inline, Content::Parts("option optgroup")),
        "optgroup" => (Level::Part, Content::Parts("option")),
        "option" => (Level::Part, Content::Inline),
        _ => return None,
    })
}

/// Known with `HTML.Trusted`.
pub fn trusted(name: &str) -> Option<(Level, Content)> {
    match name {
        "iframe" => Some((Level::Inline, Content::Flow)),
        "script" => Some((Level::Inline, Content::Raw)),
        _ => None,
    }
}

pub fn is_html(name: &str) -> bool {
    const OTHERS: &str = "applet area base basefont blink body data frame frameset head hgroup html link map marquee \
        math meta nobr noembed noframes noscript object param picture plaintext slot style template title xml xmp";
    standard(name).or(form(name)).or(trusted(name)).is_some() || listed(OTHERS, name)
}

/// The place of a table's child. HTML 4 has the foot before the body.
pub fn rank_in_table(name: &str) -> Option<u8> {
    Some(match name {
        "caption" => 1,
        "col" | "colgroup" => 2,
        "thead" => 3,
        "tfoot" => 4,
        "tbody" | "tr" => 5,
        _ => return None,
    })
}

pub fn common_attribute(element: &str, attribute: &str) -> Option<Syntax> {
    Some(match (element, attribute) {
        ("script", _) | ("br" | "wbr", "dir" | "lang") => return None,
        (_, "class") => Syntax::Classes,
        (_, "dir") => Syntax::OneOf("ltr rtl"),
        (_, "id") => Syntax::Id,
        (_, "lang") => Syntax::Language,
        (_, "style") => Syntax::Style,
        (_, "title") => Syntax::Text,
        _ => return None,
    })
}

pub fn own_attribute(element: &str, attribute: &str) -> Option<Syntax> {
    use Syntax::*;
    let in_table = matches!(element, "col" | "colgroup" | "tbody" | "td" | "tfoot" | "th" | "thead" | "tr");
    Some(match (element, attribute) {
        ("a", "href") | ("blockquote" | "del" | "ins" | "q", "cite") | ("video", "poster") => Link,
        ("audio" | "embed" | "input" | "source" | "track" | "video", "src") => Link,
        ("form", "action") | ("input", "formaction") | ("img", "longdesc") => Link,
        ("iframe" | "img" | "script", "src") => Resource,
        ("a", "rel" | "rev") => Relations,
        ("a" | "form", "target") => Target,
        ("iframe", "name") | ("input", "list") | ("output", "for") | ("input" | "meter" | "output", "form") => Id,
        ("track", "srclang") => Language,
        ("font", "color") | ("table" | "td" | "th" | "tr", "bgcolor") => Color,

        ("div" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "hr" | "p", "align") => OneOf("left right center justify"),
        ("caption", "align") => OneOf("top bottom left right"),
        ("img", "align") => OneOf("top middle bottom left right"),
        ("table", "align") => OneOf("left center right"),
        (_, "align") if in_table => OneOf("left center right justify char"),
        (_, "valign") if in_table => OneOf("top middle bottom baseline"),
        ("br", "clear") => OneOf("left all right none"),
        ("table", "frame") => OneOf("void above below hsides lhs rhs vsides box border"),
        ("table", "rules") => OneOf("none groups rows cols all"),
        ("td" | "th", "scope") => OneOf("row col rowgroup colgroup"),
        ("li", "type") => Exactly("1 i I a A disc square circle"),
        ("ol", "type") => Exactly("1 i I a A"),
        ("ul", "type") => OneOf("square disc circle"),
        ("audio" | "video", "preload") => OneOf("auto metadata none"),
        ("source", "crossorigin") => OneOf("anonymous use-credentials"),
        ("track", "kind") => OneOf("subtitles captions descriptions chapters metadata"),
        ("iframe", "frameborder") => OneOf("0 1"),
        ("iframe", "scrolling") => OneOf("yes no auto"),
        ("script", "type") => OneOf("text/javascript"),
        ("button", "type") => OneOf("button submit reset"),
        ("form", "method") | ("input", "formmethod") => OneOf("get post"),
        ("input", "autocomplete") => OneOf("on off"),
        ("input", "formenctype") => OneOf("application/x-www-form-urlencoded multipart/form-data text/plain"),
        ("input", "formtarget") => OneOf("_blank _self _parent _top"),
        ("input", "type") => OneOf(
            "text password checkbox radio submit reset file hidden image button date time datetime-local week month \
             number email url search tel color range",
        ),

        ("img", "height" | "width") => ImagePixels,
        ("hr", "size") | ("img", "border" | "hspace" | "vspace") | ("table", "border") => Pixels,
        ("canvas" | "embed" | "iframe" | "input" | "svg" | "td" | "th" | "video", "height" | "width") => Length,
        ("col" | "colgroup" | "hr" | "table", "width") | ("table", "cellpadding" | "cellspacing") => Length,
        ("meter", "max" | "min") => Length,
        ("li", "value") | ("ol", "start") | ("pre", "width") => Integer,
        ("col" | "colgroup", "span") | ("td" | "th", "colspan" | "rowspan") | ("progress", "max" | "value") => Count,
        ("input", "maxlength" | "minlength" | "size") | ("textarea", "cols" | "rows") => Count,

        ("hr", "noshade") | ("td" | "th", "nowrap") | ("iframe", "allowfullscreen") | ("script", "defer") => Flag,
        ("button" | "option" | "select" | "textarea", "disabled") | ("option", "selected") => Flag,
        ("audio" | "video", "autoplay" | "controls" | "loop" | "muted") | ("details" | "dialog", "open") => Text,
        ("input", "autofocus" | "checked" | "disabled" | "formnovalidate" | "multiple" | "readonly" | "required") => {
            Text
        }
        ("input", "accept" | "alt" | "dirname" | "max" | "min" | "pattern" | "placeholder" | "step") => Text,
        ("a" | "button" | "img" | "input" | "output" | "select" | "textarea", "name") => Text,
        ("button" | "input" | "meter" | "option", "value") | ("meter", "high" | "low" | "optimum") => Text,
        ("font", "face" | "size") | ("img", "alt") | ("table", "summary") | ("td" | "th", "abbr") => Text,
        ("embed" | "source", "type") | ("source", "media" | "sizes" | "srcset") | ("time", "datetime") => Text,
        ("optgroup" | "track", "label") | ("track", "default") => Text,
        _ => return None,
    })
}

/// Shopware takes any text for a custom attribute, even `href="javascript:…"`. We keep checking URLs and CSS.
pub fn custom_attribute(attribute: &str) -> Syntax {
    match attribute {
        "action" | "background" | "cite" | "data" | "formaction" | "href" | "poster" | "src" | "xlink:href" => {
            Syntax::Link
        }
        "style" => Syntax::Style,
        _ => Syntax::Text,
    }
}
