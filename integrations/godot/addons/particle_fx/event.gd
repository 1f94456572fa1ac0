@tool
class_name ParticleEffectEvent
extends RefCounted
## One thing that happened to one particle.
##
## Its vectors are global. They are [Vector2] from a [ParticleEffect2D], and [Vector3] from a
## [ParticleEffect3D].

## The name of the particle's emitter.
var emitter: String
## In seconds since the effect began.
var time: float
## The particle's, for its whole life.
var id: int
## Where it was.
var position: Variant
## In a collision, that with which it arrived.
var velocity: Variant
## In a collision, the surface's. Otherwise it is zero.
var normal: Variant
