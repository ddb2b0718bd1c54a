use super::Id;

/// What holds for the whole shop during a run.
#[derive(Debug, Default)]
pub struct Shop {
    /// By locale code, such as `de-DE`. Two languages may share one.
    pub languages: Vec<(String, Id)>,
    /// By ISO code.
    pub currencies: Vec<(String, Id)>,
    /// What one unit of the default currency is in each, that one first.
    pub factors: Vec<(Id, f64)>,
    pub default_tax: Option<Id>,
    /// Where category paths start. `None` in a shop without a storefront.
    pub parent_category: Option<Id>,
    /// The CMS page that this Shopware stores on a new category.
    pub category_layout: Option<Id>,
}

impl Shop {
    pub fn language(&self, locale: &str) -> Result<Id, String> {
        let code = locale.trim().replace(['_', ' '], "-");
        let fitting: Vec<Id> =
            self.languages.iter().filter(|(it, _)| it.eq_ignore_ascii_case(&code)).map(|(_, id)| *id).collect();
        match fitting[..] {
            [] => Err(format!("the shop has no language {code}")),
            [language] => Ok(language),
            _ if fitting.contains(&Id::SYSTEM_LANGUAGE) => Ok(Id::SYSTEM_LANGUAGE),
            _ => Err(format!("the shop has several languages with the code {code}")),
        }
    }

    pub fn code_of(&self, currency: Id) -> &str {
        self.currencies.iter().find(|(_, id)| *id == currency).map_or("", |(code, _)| code)
    }

    pub fn currency(&self, code: &str) -> Result<Id, String> {
        let currency = self.currencies.iter().find(|(iso, _)| iso.eq_ignore_ascii_case(code.trim()));
        currency.map(|(_, id)| *id).ok_or_else(|| format!("the shop has no currency {}", code.trim()))
    }
}
