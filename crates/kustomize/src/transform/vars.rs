//! `vars`: bound to an object where they are declared, and expanded at the very end.

use std::cell::Cell;

use cmgen_resource::{Create, FieldSpec, Gvk, Id, Resource, ResourceSet, StepKind, replace_entries, replace_items};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Scalar, Spanned, Style, Tag, Text, Value};
use foldhash::{HashMap, HashSet};

use super::path::{self, DEFAULT_PATH};
use super::{rows_for, shared_values};
use crate::config::Var;
use crate::gathered::Vars;
use crate::layer::Layer;

pub(crate) fn declare(var: &Spanned<Var>, vars: &mut Vars, set: &mut ResourceSet) -> Result<()> {
    let object = &var.objref;
    let gvk = match object.api_version.split_once('/') {
        Some((group, version)) => Gvk::new(group, version, &object.kind),
        None if object.api_version.is_empty() => Gvk::new(&object.group, &object.version, &object.kind),
        None => Gvk::new(&object.group, &object.api_version, &object.kind),
    };
    let is_bound = |resource: &Resource| {
        let own = &resource.id().gvk;
        (&own.group, &own.version) == (&gvk.group, &gvk.version)
            && resource.ids().any(|id| {
                (id.kind, id.name) == (&gvk.kind, &object.name)
                    && (object.namespace.is_empty() || id.namespace == Id::or_default(&object.namespace))
            })
    };
    let bound: Vec<_> =
        set.named(&object.name).filter(|(_, resource)| is_bound(resource)).map(|(slot, _)| slot).collect();
    if bound.len() > 1 {
        return Err(Diagnostic::new(format!("the var `{}` matches {} objects", var.name, bound.len()))
            .at(var.span())
            .help("add a `namespace` to its `objref`"));
    }
    set.begin(StepKind::Metadata, var.span());
    for slot in bound {
        set.edit(slot, |resource| {
            resource.state.vars.push(var.name.clone());
            Ok(())
        })?;
    }
    vars.add(var)
}

pub(crate) fn expand<'a>(
    vars: &Vars,
    top: &Layer<'_>,
    rows: impl FnOnce() -> &'a [FieldSpec],
    set: &mut ResourceSet,
    warnings: &mut Vec<Diagnostic>,
) -> Result<()> {
    if vars.0.is_empty() {
        return Ok(());
    }
    let owners: HashMap<&Text, &Resource> =
        set.iter().flat_map(|(_, resource)| resource.state.vars.iter().map(move |name| (name, resource))).collect();
    let (mut values, mut unknown) = (HashMap::default(), HashSet::default());
    for (name, var) in &vars.0 {
        let owner = owners.get(name).copied();
        match value_of(var, owner).map_err(|error| error.context(format_args!("var `{name}`")).at(var.span())) {
            Ok(value) => values.extend(value.map(|value| (name.as_str(), (value, Cell::new(false))))),
            Err(error) if owner.is_none() => top.skip_without_object(error)?,
            Err(error) => top.skip_if(owner.is_some_and(|owner| owner.state.is_incomplete), error)?,
        }
        if owner.is_none_or(|owner| owner.state.is_incomplete) {
            unknown.insert(name.as_str());
        }
    }

    let expander = Expander { values, unknown, has_met_unknown: Cell::new(false), top };
    let rows = rows();
    set.begin(StepKind::Vars, top.file.root.span());
    set.edit_all(|resource| {
        rows_for(rows, &resource.id().gvk).try_for_each(|row| {
            shared_values::keep_in_step(resource, |resource| {
                row.update(&mut resource.root, Create::Nothing, |field| expander.field(field))
            })
        })?;
        resource.state.is_incomplete |= expander.has_met_unknown.take();
        Ok(())
    })?;
    let unused =
        vars.0.values().filter(|var| !expander.values.get(var.name.as_str()).is_some_and(|(_, is_used)| is_used.get()));
    // What was left out may be all that uses a var.
    let is_certain = !top.may_lack_objects();
    warnings.extend(
        unused
            .filter(|_| is_certain)
            .map(|var| Diagnostic::new(format!("the var `{}` is never replaced", var.name)).at(var.span())),
    );
    Ok(())
}

/// The value of a var. It is `None` for a list or map, which cannot be put into a string.
fn value_of(var: &Var, owner: Option<&Resource>) -> Result<Option<Scalar>> {
    let Some(owner) = owner else {
        return Err(Diagnostic::new(format!(
            "there is no {} {} in this kustomization",
            var.objref.kind, var.objref.name
        ))
        .help("`objref` must have the object's `apiVersion`, `kind` and `name`"));
    };
    let text = if var.fieldref.field_path.is_empty() { DEFAULT_PATH } else { &var.fieldref.field_path };
    // Here `ports[0]` may stand for `ports.0`.
    let segments = path::split(text)?.into_iter().flat_map(|segment| {
        match segment
            .strip_suffix(']')
            .and_then(|open| open.rsplit_once('['))
            .filter(|(_, index)| index.parse::<u32>().is_ok())
        {
            Some((list, index)) => vec![list.into(), index.into()],
            None => vec![segment],
        }
    });
    let explain = |error: Diagnostic| error.context(format_args!("cannot read `{text}` from {}", owner.id()));
    let Some(scalar) = path::lookup(&owner.root, &segments.collect::<Vec<_>>()).map_err(explain)?.as_scalar() else {
        return Ok(None);
    };
    let (text, tag) = match scalar.tag {
        Tag::Int => (scalar.text.parse::<i64>().ok().map(|number| number.to_string()), Tag::Int),
        Tag::Float => (scalar.text.parse::<f64>().ok().map(|number| number.to_string()), Tag::Float),
        Tag::Bool => (Some(scalar.text.to_ascii_lowercase().into()), Tag::Bool),
        _ => (Some(scalar.text.to_string()), Tag::Str),
    };
    let text = text.ok_or_else(|| explain(Diagnostic::new("it is not a decimal number").help("quote it")))?;
    Ok(Some(Scalar::new(text, tag).with_secret(scalar.secret)))
}

struct Expander<'a> {
    /// Each var's value, and whether it was used.
    values: HashMap<&'a str, (Scalar, Cell<bool>)>,
    /// The vars whose value a partial build cannot be sure of.
    unknown: HashSet<&'a str>,
    has_met_unknown: Cell<bool>,
    top: &'a Layer<'a>,
}

fn may_hold_vars(node: &Node) -> bool {
    node.as_scalar().is_some_and(|scalar| matches!(scalar.tag, Tag::Str | Tag::Untagged))
}

impl Expander<'_> {
    fn field(&self, field: &Node) -> Result<Option<Node>> {
        let require_string = |node: &Node| match may_hold_vars(node) {
            true => Ok(()),
            false => Err(Diagnostic::new(format!("expected a string, found {}", node.describe()))
                .at(node.span())
                .help("quote it; a build with `vars` accepts only strings here")),
        };
        match field.value() {
            Value::Scalar(_) => self.scalar(field),
            Value::List(_) => replace_items(field, |item| require_string(item).and_then(|()| self.scalar(item))),
            Value::Map(_) => {
                replace_entries(field, |entry| require_string(&entry.key).and_then(|()| self.scalar(&entry.value)))
            }
        }
    }

    fn scalar(&self, node: &Node) -> Result<Option<Node>> {
        let Some(old) =
            node.as_scalar().filter(|old| may_hold_vars(node) && (old.tag != Tag::Str || old.text.contains('$')))
        else {
            return Ok(None);
        };
        let whole =
            old.text.strip_prefix("$(").and_then(|rest| rest.strip_suffix(')')).filter(|name| !name.contains(')'));
        let new = match whole.and_then(|name| self.value(name)) {
            Some(value) => {
                self.top.run.ledger.borrow_mut().copied(value.text.len())?;
                value.clone()
            }
            None => self.interpolate(&old.text)?,
        };
        let (secret, written) =
            (old.secret || new.secret, if new.tag == Tag::Str { old.written } else { Style::Plain });
        Ok(Some(node.with_value(Value::Scalar(Scalar { secret, written, ..new }))))
    }

    fn value(&self, name: &str) -> Option<&Scalar> {
        self.has_met_unknown.update(|has| has || self.unknown.contains(name));
        let (value, is_used) = self.values.get(name)?;
        is_used.set(true);
        Some(value)
    }

    /// `$(NAME)` gives the value and `$$` a dollar sign. Unknown names stay.
    fn interpolate(&self, mut text: &str) -> Result<Scalar> {
        let mut result = Scalar::new("", Tag::Str);
        let mut can_close = true;
        while let Some((before, after)) = text.split_once('$') {
            result.text.push_str(before);
            let opened = after.strip_prefix('(').filter(|_| can_close);
            let reference = opened.and_then(|rest| rest.split_once(')'));
            can_close &= opened.is_none() || reference.is_some();
            text = match reference.map(|(name, rest)| (name, self.value(name), rest)) {
                Some((_, Some(value), rest)) => {
                    self.top.run.ledger.borrow_mut().copied(value.text.len())?;
                    result.text.push_str(&value.text);
                    result.secret |= value.secret;
                    rest
                }
                Some((name, None, rest)) => {
                    result.text.extend(["$(", name, ")"]);
                    rest
                }
                None => {
                    result.text.push('$');
                    after.strip_prefix('$').unwrap_or(after)
                }
            };
        }
        result.text.push_str(text);
        Ok(result)
    }
}
