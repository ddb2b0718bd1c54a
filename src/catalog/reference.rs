/// What a cell can name instead of giving its id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reference {
    Category,
    Manufacturer,
    PropertyGroup,
    PropertyOption,
    Tag,
    CustomFieldSet,
    /// Binds a set to an entity, by that entity's name.
    CustomFieldSetRelation,
    CustomField,
    Tax,
    Unit,
    DeliveryTime,
    SalesChannel,
    Rule,
    ProductStream,
}

impl Reference {
    /// Of those that an import can create.
    pub fn in_table(table: &str) -> Option<Self> {
        use Reference::*;
        let all = [Category, Manufacturer, PropertyGroup, PropertyOption, Tag, CustomFieldSet, CustomField, Tax, Rule];
        all.into_iter().find(|reference| reference.table() == table)
    }

    pub fn table(self) -> &'static str {
        self.names().0
    }

    /// For messages.
    pub fn noun(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Category => ("category", "category"),
            Self::Manufacturer => ("product_manufacturer", "manufacturer"),
            Self::PropertyGroup => ("property_group", "property group"),
            Self::PropertyOption => ("property_group_option", "property option"),
            Self::Tag => ("tag", "tag"),
            Self::CustomFieldSet => ("custom_field_set", "custom field set"),
            Self::CustomFieldSetRelation => ("custom_field_set_relation", "custom field set assignment"),
            Self::CustomField => ("custom_field", "custom field"),
            Self::Tax => ("tax", "tax"),
            Self::Unit => ("unit", "unit"),
            Self::DeliveryTime => ("delivery_time", "delivery time"),
            Self::SalesChannel => ("sales_channel", "sales channel"),
            Self::Rule => ("rule", "rule"),
            Self::ProductStream => ("product_stream", "dynamic product group"),
        }
    }
}
