use super::{Blueprint, Deputy, product};
use crate::error::{Error, Result};
use crate::mapping::{Field, quote};

/// The registry's entry for a data type.
pub struct Agent {
    pub data_type: &'static str,
    pub fields: &'static [Field],
    pub deputy: fn(&mut Blueprint) -> Result<Box<dyn Deputy>>,
}

static AGENTS: &[Agent] = &[Agent { data_type: "product", fields: product::FIELDS, deputy: product::deputy }];

impl Agent {
    pub fn of(data_type: &str) -> Result<&'static Self> {
        AGENTS.iter().find(|agent| agent.data_type == data_type).ok_or_else(|| {
            let known: Vec<_> = AGENTS.iter().map(|agent| agent.data_type).collect();
            Error::Option(format!("--type: {} is not one of {}", quote(data_type), known.join(", ")))
        })
    }
}
