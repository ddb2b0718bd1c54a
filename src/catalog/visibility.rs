/// How a product shows in a sales channel (`ProductVisibilityDefinition`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    LinkOnly = 10,
    HiddenInListings = 20,
    Everywhere = 30,
}

impl Visibility {
    /// As Fujin's export spells a stored level.
    pub fn label(level: i64) -> &'static str {
        match level {
            _ if level >= Self::Everywhere as i64 => "Visible everywhere",
            _ if level >= Self::HiddenInListings as i64 => "Hidden in listings",
            _ => "Hidden in listings and search",
        }
    }

    /// From any of Fujin's spellings, Shopware's constant or its number.
    pub fn named(level: &str) -> Option<Self> {
        let level = level.trim().to_lowercase().replace('_', " ");
        match level.strip_prefix("visibility ").unwrap_or(&level) {
            "" | "30" | "all" | "visible" | "visible everywhere" => Some(Self::Everywhere),
            "20" | "search" | "hidden in listings" => Some(Self::HiddenInListings),
            "10" | "link" | "link only" | "hidden in listings and search" => Some(Self::LinkOnly),
            _ => None,
        }
    }
}
