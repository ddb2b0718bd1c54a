//! Builds a tree in which every element stands where HTMLPurifier allows it.

use std::borrow::Cow;

use super::attributes::Attribute;
use super::balance::{Event, is_visible};
use super::elements::{Content, Level, rank_in_table};
use super::html::{Losses, MAX_DEPTH, too_deep};
use super::policy::{Element, Policy};

/// Formatting that a block interrupts is repeated inside it, which could multiply the size of a text.
const MAX_REPEATED_BYTES: usize = 1 << 20;

pub enum Node<'a> {
    Text(Cow<'a, str>),
    Element(Branch<'a>),
}

pub struct Branch<'a> {
    pub element: &'a Element,
    pub attributes: Vec<Attribute<'a>>,
    pub children: Vec<Node<'a>>,
}

impl Node<'_> {
    fn name(&self) -> &str {
        match self {
            Node::Text(_) => "",
            Node::Element(branch) => &branch.element.name,
        }
    }

    fn is_blank(&self) -> bool {
        matches!(self, Node::Text(text) if text.trim_ascii().is_empty())
    }
}

pub fn tree<'a>(mut events: Vec<Event<'a>>, policy: &'a Policy, losses: &mut Losses) -> Result<Vec<Node<'a>>, String> {
    events.reverse();
    let mut builder = Builder { policy, losses, pending: events, open: Vec::new(), top: Vec::new(), repeated_bytes: 0 };
    while let Some(event) = builder.pending.pop() {
        match event {
            Event::Start(element, attributes) => builder.start(Branch { element, attributes, children: Vec::new() }),
            Event::End(element) => builder.end(element),
            Event::Text(text) => builder.append(Node::Text(text)),
        }
        if builder.open.len() > MAX_DEPTH {
            return Err(too_deep());
        }
        if builder.repeated_bytes > MAX_REPEATED_BYTES {
            return Err("has formatting tags around so many blocks that repairing it would add over 1 MB; \
                        close them before each block"
                .into());
        }
    }
    while !builder.open.is_empty() {
        builder.close();
    }
    Ok(builder.top)
}

struct Builder<'a, 'l> {
    policy: &'a Policy,
    losses: &'l mut Losses,
    /// The next event is the last.
    pending: Vec<Event<'a>>,
    open: Vec<Branch<'a>>,
    top: Vec<Node<'a>>,
    repeated_bytes: usize,
}

impl<'a> Builder<'a, '_> {
    fn start(&mut self, branch: Branch<'a>) {
        let element = branch.element;
        if element.content == Content::Nothing {
            return self.append(Node::Element(branch));
        }
        while self.open.last().is_some_and(|parent| !parent.element.accepts(element)) {
            if element.level == Level::Part && !self.open.iter().any(|ancestor| ancestor.element.accepts(element)) {
                return;
            }
            self.interrupt();
        }
        self.open.push(branch);
    }

    fn end(&mut self, element: &Element) {
        if let Some(depth) = self.open.iter().rposition(|open| std::ptr::eq(open.element, element)) {
            while self.open.len() > depth + 1 {
                self.interrupt();
            }
            self.close();
        }
    }

    /// Closes an element before its end tag. Formatting resumes right afterwards.
    fn interrupt(&mut self) {
        if let Some(Branch { element, attributes, .. }) = self.open.last()
            && is_formatting(&element.name)
        {
            self.repeated_bytes += 8 + attributes.iter().map(|(k, value)| k.len() + value.len() + 4).sum::<usize>();
            self.pending.push(Event::Start(element, attributes.clone()));
        }
        self.close();
    }

    fn close(&mut self) {
        let Some(mut branch) = self.open.pop() else { return };
        if self.open.iter().any(|ancestor| ancestor.element.excludes(branch.element)) {
            return self.append_all(branch.children);
        }
        let is_complete = match branch.element.content {
            Content::Table => self.arrange_table(&mut branch),
            Content::List | Content::Parts(_) => {
                branch.element.name == "colgroup" || !branch.children.iter().all(Node::is_blank)
            }
            _ => true,
        };
        if is_complete {
            self.append(Node::Element(branch));
        }
    }

    fn append_all(&mut self, nodes: Vec<Node<'a>>) {
        nodes.into_iter().for_each(|node| self.append(node));
    }

    fn append(&mut self, node: Node<'a>) {
        if node.name() == "img" && self.open.iter().any(|ancestor| ancestor.element.name == "pre") {
            return self.losses.add("an image inside <pre>");
        }
        self.append_at(self.open.len(), node);
    }

    /// Appends to the open element at `depth`, where 0 is the top level.
    fn append_at(&mut self, depth: usize, node: Node<'a>) {
        let Some(parent) = depth.checked_sub(1).map(|at| self.open[at].element) else {
            return match node {
                Node::Element(part) if part.element.level == Level::Part => self.unwrap_at(depth, part),
                node => self.top.push(node),
            };
        };
        if parent.content == Content::List && node.name() != "li" && !node.is_blank() {
            return self.append_to_last_item(depth, node);
        }
        let only_inline = parent.content == Content::AsParent
            && self.open[..depth].iter().any(|ancestor| ancestor.element.content == Content::Inline);
        match node {
            // Shopware drops what stands between the rows of a table. Like a browser, we move it in front.
            Node::Text(ref text) if !parent.holds_text() && !node.is_blank() => {
                if is_visible(text) && parent.name != "video" {
                    self.append_at(depth - 1, node);
                }
            }
            Node::Element(_) if node.name() == "img" && !parent.holds_text() && parent.name != "video" => {
                self.append_at(depth - 1, node);
            }
            Node::Element(child)
                if !parent.accepts(child.element) || (only_inline && child.element.level != Level::Inline) =>
            {
                self.unwrap_at(depth, child);
            }
            node => match (self.open[depth - 1].children.last_mut(), node) {
                (Some(Node::Text(earlier)), Node::Text(text)) => earlier.to_mut().push_str(&text),
                (_, node) => self.open[depth - 1].children.push(node),
            },
        }
    }

    fn unwrap_at(&mut self, depth: usize, branch: Branch<'a>) {
        branch.children.into_iter().for_each(|child| self.append_at(depth, child));
    }

    fn append_to_last_item(&mut self, depth: usize, node: Node<'a>) {
        let items = &mut self.open[depth - 1].children;
        match (items.iter_mut().rfind(|item| item.name() == "li"), self.policy.element("li")) {
            _ if node.name() == "col" => {}
            (Some(Node::Element(item)), _) => item.children.push(node),
            (_, Some(li)) => items.push(wrapped(li, vec![node])),
            _ => self.append_at(depth - 1, node),
        }
    }

    /// Sorts the parts of a table, and tells whether it has rows.
    fn arrange_table(&mut self, table: &mut Branch<'a>) -> bool {
        let tbody = self.policy.element("tbody");
        let has_sections = table.children.iter().any(|child| matches!(child.name(), "thead" | "tbody" | "tfoot"));
        let mut by_rank: [Vec<Node>; 6] = Default::default();
        let mut rank = 0;
        for mut child in std::mem::take(&mut table.children) {
            if let Node::Element(part) = &mut child {
                let wanted = rank_in_table(&part.element.name).map_or(rank, usize::from);
                rank = match (part.element.name.as_str(), by_rank[wanted].is_empty()) {
                    ("caption", false) => {
                        self.append_all(std::mem::take(&mut part.children));
                        continue;
                    }
                    ("thead" | "tfoot", false) => {
                        part.element = tbody.unwrap_or(part.element);
                        5
                    }
                    _ => wanted,
                };
            }
            by_rank[rank].push(child);
        }
        if let Some(tbody) = tbody.filter(|_| has_sections) {
            by_rank[5] = rows_in_bodies(std::mem::take(&mut by_rank[5]), tbody);
        }
        let has_rows = by_rank[3..].iter().any(|parts| !parts.is_empty());
        table.children.extend(by_rank.into_iter().flatten());
        if !has_rows {
            for part in std::mem::take(&mut table.children) {
                if let Node::Element(caption) = part {
                    self.append_all(caption.children);
                }
            }
        }
        has_rows
    }
}

fn rows_in_bodies<'a>(parts: Vec<Node<'a>>, tbody: &'a Element) -> Vec<Node<'a>> {
    let mut bodies = Vec::new();
    let mut parts = parts.into_iter().peekable();
    while let Some(part) = parts.next() {
        if part.name() == "tr" {
            let further_rows = std::iter::from_fn(|| parts.next_if(|next| matches!(next.name(), "tr" | "")));
            bodies.push(wrapped(tbody, [part].into_iter().chain(further_rows).collect()));
        } else {
            bodies.push(part);
        }
    }
    bodies
}

fn wrapped<'a>(element: &'a Element, children: Vec<Node<'a>>) -> Node<'a> {
    Node::Element(Branch { element, attributes: Vec::new(), children })
}

fn is_formatting(name: &str) -> bool {
    matches!(name, "a" | "b" | "big" | "code" | "em" | "i" | "s" | "small" | "strike" | "strong" | "tt" | "u")
}
