//! A play's parameters.

use super::Simulator;
use super::pose::Pose;
use crate::effect::tuning::Tuning;
use crate::expr::{TIME, Value};
use crate::math::clamp_to_vec3;
use crate::persist::persist;
use crate::{Effect, InputError, ParamValue};

#[derive(Default)]
pub(super) struct Params {
    /// As expressions read them, with points in the field.
    values: Vec<Value>,
    /// As the game set them.
    given: Vec<Option<Value>>,
    /// A bit for each point that it has set.
    pub points: u64,
    /// In seconds, at the end of the planned window.
    pub time: f64,
}

persist!(Params { values, given, points, time });

impl Params {
    pub fn new(effect: &Effect) -> Self {
        let values = effect.0.program.defaults();
        Self { given: vec![None; values.len()], values, ..Self::default() }
    }

    /// Brings the points that the game has set into the field.
    pub fn locate_points(&mut self, pose: &Pose) {
        let to_field = pose.transform().inverse();
        for (index, value) in self.values.iter_mut().enumerate().filter(|(index, _)| self.points >> index & 1 == 1) {
            let given = clamp_to_vec3(self.given[index].unwrap_or_default(), false);
            *value = to_field.point(given).to_array().map(|part| crate::expr::saturate(part.into()));
        }
    }

    /// Works out all that reads any of the inputs in `changed`. With every bit set, it works out everything.
    pub fn evaluate(&mut self, effect: &Effect, mut changed: u64, tuning: &mut Tuning) {
        let program = &effect.0.program;
        for (index, preset) in effect.1.iter().filter(|preset| self.given[preset.0].is_none() && changed & TIME != 0) {
            self.values[*index] = preset.evaluate(&[], self.time);
        }
        changed |= effect.1.iter().fold(0, |mask, preset| mask | 1 << preset.0);
        program.derive(&mut self.values, self.time, changed);
        tuning.assign(|binding| {
            let bound = &program.bindings[binding];
            (bound.inputs & changed != 0 || changed == u64::MAX).then(|| bound.evaluate(&self.values, self.time))
        });
    }
}

impl Simulator {
    /// Sets a parameter, within its range. A point is in the space that poses lead to, and stays put there.
    ///
    /// The look follows at once, and births and forces from the next tick. At time 0 it holds from the very first birth.
    pub fn set(&mut self, name: &str, value: impl Into<ParamValue>) -> Result<(), InputError> {
        let (index, value) = self.effect.accept(name, value.into())?;
        self.give(index, Some(value));
        Ok(())
    }

    /// Puts a parameter back to its default.
    pub fn unset(&mut self, name: &str) -> Result<(), InputError> {
        let index = self.effect.param_index(name)?;
        self.give(index, None);
        Ok(())
    }

    /// A parameter's value now, whether it is set, derived or at its default. A point is as [`set`](Self::set) takes it.
    pub fn get(&self, name: &str) -> Result<ParamValue, InputError> {
        let index = self.effect.param_index(name)?;
        let params = self.rig.as_ref().map(|rig| &rig.params);
        let value = params.map_or([0.0; 3], |params| params.values[index]);
        Ok(match params.and_then(|params| params.given[index]) {
            _ if !self.effect.0.program.params[index].is_vector => ParamValue::Number(value[0]),
            None if self.effect.system().params[index].point.is_some() => {
                ParamValue::Vector(self.pose.transform().point(clamp_to_vec3(value, false)).to_array().map(f64::from))
            }
            given => ParamValue::Vector(given.unwrap_or(value)),
        })
    }

    fn give(&mut self, index: usize, value: Option<Value>) {
        let Some(rig) = self.rig.as_mut().filter(|rig| rig.params.given[index] != value) else { return };
        let params = &mut rig.params;
        params.given[index] = value;
        params.values[index] = value.unwrap_or(self.effect.0.program.params[index].default);
        if self.effect.system().params[index].point.is_some() {
            params.points = params.points & !(1 << index) | u64::from(value.is_some()) << index;
            params.locate_points(&self.pose);
        }
        params.evaluate(&self.effect, 1 << index | if value.is_none() { TIME } else { 0 }, &mut rig.tuning);
        self.restart_if_fresh();
        self.place_pools();
    }
}
