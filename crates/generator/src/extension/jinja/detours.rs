//! Sends conditions, `~`, assignments and new lists through filters, since MiniJinja has no other hook for them.
//!
//! An instruction that needs one is replaced with a jump to the end of the program, where the longer form stands
//! and jumps back. So no other jump has to be moved.

use minijinja::machinery::{Instruction, Instructions};

use super::depth::{CHECK_ATTRIBUTE, CHECK_VALUE};
use super::words::{TO_BOOLEAN, TO_TEXT};

pub(super) fn add(program: &mut Instructions<'_>) {
    let end = program.add(Instruction::Jump(u32::MAX));
    let mut next = end + 1;
    for index in 0..end {
        let previous = index.checked_sub(1).and_then(|previous| program.get(previous));
        let Some(detour) = program.get(index).and_then(|instruction| detour(instruction, previous)) else { continue };
        if let Some(instruction) = program.get_mut(index) {
            *instruction = Instruction::Jump(next);
        }
        // An error in the detour is reported where the instruction stood.
        let (span, line) = (program.get_span(index), program.get_line(index).unwrap_or(1) as u16);
        for instruction in detour.into_iter().chain([Instruction::Jump(index + 1)]) {
            next = 1 + match span {
                Some(span) => program.add_with_span(instruction, span),
                None => program.add_with_line(instruction, line),
            };
        }
    }
}

fn detour<'a>(instruction: &Instruction<'a>, previous: Option<&Instruction<'a>>) -> Option<Vec<Instruction<'a>>> {
    use Instruction::*;
    /// With this id a filter is looked up by its name each time.
    const NOT_CACHED: u8 = u8::MAX;
    let filter = |name, arguments| ApplyFilter(name, Some(arguments), NOT_CACHED);
    Some(match *instruction {
        Not | JumpIfFalse(_) => vec![filter(TO_BOOLEAN, 1), instruction.clone()],
        JumpIfFalseOrPop(target) => vec![DupTop, filter(TO_BOOLEAN, 1), JumpIfFalse(target), DiscardTop],
        JumpIfTrueOrPop(target) => vec![DupTop, filter(TO_BOOLEAN, 1), Not, JumpIfFalse(target), DiscardTop],
        StringConcat => vec![filter(TO_TEXT, 1), Swap, filter(TO_TEXT, 1), Swap, StringConcat],
        SetAttr(_) => vec![filter(CHECK_ATTRIBUTE, 2), UnpackList(2), instruction.clone()],
        // These can repeat a large value many times.
        Mul | BuildList(Some(_)) | BuildMap(_) | BuildTuple(_) | ApplyFilter("batch" | "slice" | "map", ..) => {
            vec![instruction.clone(), filter(CHECK_VALUE, 1)]
        }
        // The variables of loops and the arguments of macros only name values that are there already.
        StoreLocal(_) if previous.is_some_and(makes_a_value) => vec![filter(CHECK_VALUE, 1), instruction.clone()],
        _ => return None,
    })
}

fn makes_a_value(instruction: &Instruction<'_>) -> bool {
    use Instruction::*;
    matches!(instruction, BuildList(None) | CallFunction(..) | ApplyFilter(..) | Slice | Add)
}
