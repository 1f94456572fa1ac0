@tool
extends RefCounted
## Turns collision shapes into the arguments of the native play's `set_colliders`.

enum Kind { PLANE, BOX, CAPSULE }


static func lift(flat: Transform2D) -> Transform3D:
	var depth := Vector3.BACK * sqrt(absf(flat.determinant()))
	var basis := Basis(Vector3(flat.x.x, flat.x.y, 0), Vector3(flat.y.x, flat.y.y, 0), depth)
	return Transform3D(basis, Vector3(flat.origin.x, flat.origin.y, 0))


## Whether particles can collide with a shape.
static func takes(shape: Resource) -> bool:
	return not _describe(shape, Transform3D.IDENTITY).is_empty()


## `nodes` are all [CollisionShape2D] or all [CollisionShape3D].
static func arguments(nodes: Array) -> Array:
	var all := []
	for node: Variant in nodes:
		if is_instance_valid(node) and node.is_inside_tree() and not node.disabled:
			var place: Variant = node.global_transform
			all.append_array(_describe(node.shape, lift(place) if place is Transform2D else place))
	return all


static func _describe(shape: Resource, place: Transform3D) -> Array:
	var size := Vector3.ZERO
	var kind := Kind.CAPSULE
	if shape is WorldBoundaryShape3D:
		return [Kind.PLANE, place.translated_local(shape.plane.get_center()), shape.plane.normal]
	if shape is WorldBoundaryShape2D:
		var normal := Vector3(shape.normal.x, shape.normal.y, 0)
		return [Kind.PLANE, place.translated_local(normal * shape.distance), normal]
	if shape is BoxShape3D or shape is RectangleShape2D:
		kind = Kind.BOX
		size = shape.size if shape is BoxShape3D else Vector3(shape.size.x, shape.size.y, 0)
	elif shape is SphereShape3D or shape is CircleShape2D:
		size.x = shape.radius
	elif shape is CapsuleShape3D or shape is CapsuleShape2D:
		size = Vector3(shape.radius, shape.height / 2.0 - shape.radius, 0)
	else:
		return []
	return [kind, place, size]
