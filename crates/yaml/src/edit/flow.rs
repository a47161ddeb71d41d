//! Splices in collections that are written in brackets, as all of JSON's are.

use super::plan::{Member, Plan};
use super::scan::WrittenMember;
use super::splice::{Enclosure, Splicer};
use crate::Node;

impl<'a> Splicer<'a> {
    /// At least one member must stay.
    pub(super) fn change_flow(&mut self, parent: &WrittenMember<'a>, plan: &Plan<'a>) {
        let scanner = self.scanner;
        let newline = self.habits.newline;
        let first_kept = plan.first_kept();
        let last_kept = plan.old_members.iter().rposition(|old_member| old_member.becomes.is_some()).unwrap_or(0);
        // Whether a comma follows the last member: by habit, or because `<<` does.
        let last_end = plan.old_members[plan.old_members.len() - 1].slot.value.end;
        let ends_in_comma = scanner.after(',', last_end).is_some_and(|end| end < parent.value.end);

        for (index, old_member) in plan.old_members.iter().enumerate() {
            let slot = &old_member.slot;
            let comma_end = scanner.after(',', slot.value.end);
            let end = comma_end.unwrap_or(slot.value.end);
            let indentation = scanner.indentation(slot.start);
            let own_lines = indentation.filter(|_| scanner.ends_line(end));
            let Some(member) = old_member.becomes else {
                self.remove(match own_lines {
                    Some(_) => scanner.lines(slot.start..end),
                    None if index < last_kept && !scanner.ends_line(end) => slot.start..scanner.skip_blanks(end),
                    None if indentation.is_some() => slot.start..end,
                    None => scanner.skip_blanks_back(slot.start)..end,
                });
                continue;
            };
            let separator = match indentation {
                Some(indentation) => format!(",{newline}{indentation}"),
                None => format!(",{}", self.habits.space),
            };
            let joined = |splicer: &Self, members: &[Member<'_>]| {
                let members: Vec<_> = members.iter().map(|&member| splicer.flow_member(member, indentation)).collect();
                members.join(&separator)
            };
            if Some(index) == first_kept && !plan.first.is_empty() {
                self.insert(slot.start, joined(self, &plan.first) + &separator);
            }
            self.keep(slot, member, Enclosure::Flow);

            let mut needs_comma = index < last_kept || ends_in_comma;
            if !old_member.followers.is_empty() {
                let followers = joined(self, &old_member.followers);
                if let Some(indentation) = own_lines {
                    let comma = if needs_comma { "," } else { "" };
                    self.insert(scanner.next_line(end), format!("{indentation}{followers}{comma}{newline}"));
                    needs_comma = true;
                } else {
                    self.insert(slot.value.end, separator + &followers);
                }
            }
            match comma_end {
                None if needs_comma => self.insert(end, ","),
                Some(_) if !needs_comma => self.remove(end - 1..end),
                _ => {}
            }
        }
        if !plan.last.is_empty() {
            let at = scanner.skip_blanks_back(parent.value.end - 1);
            let comma = if scanner.0[..at].trim_end().ends_with(',') { "" } else { "," };
            let members: Vec<_> = plan.last.iter().map(|&member| self.flow_member(member, None)).collect();
            self.insert(at, format!("{comma} {}", members.join(", ")));
        }
    }

    pub(super) fn replace_in_flow(&mut self, slot: &WrittenMember<'a>, new: &Node) {
        let old = &self.scanner.0[slot.value.clone()];
        let was_one_line = !slot.node.is_scalar() && !slot.node.is_empty() && !old.contains('\n');
        let indentation = self.scanner.indentation(slot.start).filter(|_| !was_one_line);
        let value = self.flow_value(new, Some(slot.node), indentation);
        // Only a quoted key may touch its value, and then only in JSON's manner.
        let touches_colon = slot.key.is_some() && slot.value.start == slot.properties.start;
        if slot.properties.is_empty() && !(touches_colon && (old.is_empty() || !self.habits.json)) {
            return self.replace(slot.value.clone(), value);
        }
        let space = if slot.key.is_some() { " " } else { "" };
        let anchor = slot.anchor.clone().map(|anchor| format!("{} ", &self.scanner.0[anchor])).unwrap_or_default();
        self.replace(slot.properties.start..slot.value.end, format!("{space}{anchor}{value}"));
    }
}
