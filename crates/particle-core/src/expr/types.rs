//! Tells the numbers in an expression from its vectors.

use super::{Expr, Mistake, Node};

impl Expr {
    /// Sets `is_vector` throughout. `vectors` has a bit for each parameter that is one.
    pub fn check_types(&mut self, vectors: u64) -> Result<(), Mistake> {
        self.args.iter_mut().try_for_each(|arg| arg.check_types(vectors))?;
        let args = &self.args;
        let has_vector = args.iter().any(|arg| arg.is_vector);
        self.is_vector = match self.node {
            Node::Color(_) => true,
            Node::Param(index) => vectors >> index & 1 == 1,
            Node::Vector => require(args, false).map(|()| true)?,
            Node::Component(_) | Node::Length | Node::Dot => require(args, true).map(|()| false)?,
            Node::Normalize => require(args, true).map(|()| true)?,
            Node::Rotate => {
                require(&args[..1], true)?;
                require(&args[1..2], false)?;
                require(&args[2..], true).map(|()| true)?
            }
            Node::If | Node::Curve(_) => require(&args[..1], false).map(|()| has_vector)?,
            Node::Less | Node::LessOrEqual | Node::Greater | Node::GreaterOrEqual | Node::Equal | Node::NotEqual => {
                require(args, false).map(|()| false)?
            }
            _ => has_vector,
        };
        Ok(())
    }
}

fn require(args: &[Expr], is_vector: bool) -> Result<(), Mistake> {
    let Some(wrong) = args.iter().find(|arg| arg.is_vector != is_vector) else { return Ok(()) };
    let message = match is_vector {
        true => "this is a number, where a vector such as (1, 0) should be",
        false => "this is a vector or a colour, where a number should be; take its .x, or its length()",
    };
    Err(Mistake { column: wrong.column, message: message.into() })
}
