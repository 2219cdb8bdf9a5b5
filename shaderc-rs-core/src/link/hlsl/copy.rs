//! Copies values from and to their ports.

use super::ports::{Port, PortLayout, Ports};
use crate::tree::{Expr, ExprId, ExprKind, Module, Shape, Type};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    FromPorts,
    ToPorts,
}

/// Gathers the assignments that copy.
pub(super) struct Copier<'c> {
    pub(super) module: &'c mut Module,
    pub(super) ports: &'c Ports,
    pub(super) way: Way,
    pub(super) assignments: Vec<ExprId>,
}

impl<'c> Copier<'c> {
    pub(super) fn new(module: &'c mut Module, ports: &'c Ports, way: Way) -> Self {
        Self {
            module,
            ports,
            way,
            assignments: Vec::with_capacity(16),
        }
    }

    /// Copies every element of the array `values`, each being one vertex.
    pub(super) fn vertices(&mut self, values: ExprId, ports: &[Port]) {
        let span = self.module.span(values);
        let length = self.module.types.length(self.module.ty(values));
        for vertex in 0..length.and_then(|length| length.default()).unwrap_or(0) {
            let vertex = self.module.int(vertex as i32, span);
            let value = self.module.index(values, vertex, span);
            self.value(value, ports, Some(vertex));
        }
    }

    /// `value` and `vertex` are used several times, so they must have no side effects.
    pub(super) fn value(&mut self, value: ExprId, ports: &[Port], vertex: Option<ExprId>) {
        let span = self.module.span(value);
        for port in ports {
            let (mut leaf, mut path) = (value, &*port.path);
            while let [position, rest @ ..] = path {
                (leaf, path) = (self.module.part(leaf, *position, span), rest);
            }
            let mut variable = self.module.variable(port.variable, span);
            if let (true, Some(vertex)) = (port.is_arrayed, vertex) {
                variable = self.module.index(variable, vertex, span);
            }
            match port.layout {
                PortLayout::Whole => self.whole(leaf, variable),
                PortLayout::Elements => self.elements(leaf, variable, &mut 0),
                PortLayout::Distances(index) => {
                    let mut offset = self.ports.distance_offset(port.variable, index) as usize;
                    self.elements(leaf, variable, &mut offset);
                }
            }
        }
    }

    /// Copies just `part`, which is some components of a port's leaf. Tells whether that can be
    /// done.
    pub(super) fn components(&mut self, part: ExprId, port: &Port, vertex: ExprId) -> bool {
        let offset = match port.layout {
            PortLayout::Whole => return false,
            PortLayout::Elements => 0,
            PortLayout::Distances(index) => {
                self.ports.distance_offset(port.variable, index) as usize
            }
        };
        let Expr { kind, ty, span, .. } = self.module.exprs[part];
        let (leaf, positions) = match kind {
            ExprKind::Swizzle { base, swizzle } => (base, swizzle.components().to_vec()),
            ExprKind::Index { base, index } if ty.shape() == Some(Shape::Scalar) => {
                match self.module.constant_int(index) {
                    Some(position) => (base, vec![position as u8]),
                    None => return false,
                }
            }
            _ => return false,
        };
        let variable = self.module.variable(port.variable, span);
        let array = self.module.index(variable, vertex, span);
        for position in positions.into_iter().map(usize::from) {
            let component = match self.module.ty(leaf).shape() {
                Some(Shape::Scalar) => leaf,
                _ => self.module.part(leaf, position, span),
            };
            self.elements(component, array, &mut (offset + position));
        }
        true
    }

    fn whole(&mut self, leaf: ExprId, variable: ExprId) {
        let (ty, span) = (self.module.ty(leaf), self.module.span(leaf));
        if matches!(ty, Type::Array(_)) && ty != self.module.ty(variable) {
            for position in 0..self.length(ty) {
                let [leaf, variable] =
                    [leaf, variable].map(|of| self.module.part(of, position, span));
                self.whole(leaf, variable);
            }
            return;
        }
        let (target, source) = match self.way {
            Way::FromPorts => (leaf, variable),
            Way::ToPorts => (variable, leaf),
        };
        let ty = self.module.ty(target);
        let value = if self.module.ty(source).is(ty) {
            source
        } else {
            self.module.coerce(source, ty)
        };
        self.assignments
            .push(self.module.assign(target, value, span));
    }

    /// Copies each scalar of `leaf` with the element of `array` at `next`.
    fn elements(&mut self, leaf: ExprId, array: ExprId, next: &mut usize) {
        let (ty, span) = (self.module.ty(leaf), self.module.span(leaf));
        if let Type::Numeric(_, Shape::Scalar) = ty {
            let element = self.module.part(array, *next, span);
            *next += 1;
            return self.whole(leaf, element);
        }
        for position in 0..self.length(ty) {
            let part = self.module.part(leaf, position, span);
            self.elements(part, array, next);
        }
    }

    fn length(&self, ty: Type) -> usize {
        self.module
            .types
            .length(ty)
            .and_then(|length| length.default())
            .unwrap_or(0) as usize
    }
}
