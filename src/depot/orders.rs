use super::select::{MAX_LIST, json_list, looked_up};
use super::{Session, sql};
use crate::catalog::{Id, Rows, Value};
use crate::error::Result;

impl Session {
    /// An order is open until it is completed or cancelled, as in Shopware's former `StockUpdater`.
    pub(super) fn open_quantities(&mut self, products: Vec<Id>) -> Result<Rows> {
        let statement = format!(
            "SELECT t.product_id, CAST(SUM(t.quantity) AS SIGNED) FROM {}
             STRAIGHT_JOIN `order` o ON o.id = t.order_id AND o.version_id = t.order_version_id
             STRAIGHT_JOIN state_machine_state s ON s.id = o.state_id
             WHERE t.version_id = {} AND t.type = 'product' AND s.technical_name NOT IN ('completed', 'cancelled')
             GROUP BY t.product_id",
            looked_up(&*self.schema("order_line_item")?, "product_id", &[]),
            sql::live_version()
        );
        let mut rows = Rows::new(2);
        for list in Vec::from_iter(products.into_iter().map(Value::from)).chunks(MAX_LIST) {
            self.fetch(&statement, vec![json_list(list).into()], &mut rows)?;
        }
        Ok(rows)
    }
}
