@tool
extends RefCounted
## The values that a node gives to its effect's parameters, and how the inspector shows them.

const PREFIX := "parameters/"

## By name. They outlast a change of system, since a scene may load them first.
var values: Dictionary[String, Variant] = {}

var _is_flat: bool


func _init(is_flat: bool) -> void:
	_is_flat = is_flat


## The parameter that a property stands for, or nothing.
static func name_of(property: StringName) -> String:
	return property.trim_prefix(PREFIX) if property.begins_with(PREFIX) else ""


## As the native play takes it. Anything that it cannot take is null.
static func to_native(value: Variant) -> Variant:
	match typeof(value):
		TYPE_BOOL, TYPE_INT, TYPE_FLOAT:
			return float(value)
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return Vector3(value.x, value.y, 0.0)
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return Vector3(value)
		TYPE_COLOR:
			return Vector3(value.r, value.g, value.b)
	return null


func from_native(value: Variant, declared := {}) -> Variant:
	if value is not Vector3:
		return value
	if declared.has("color"):
		return Color(value.x, value.y, value.z)
	return Vector2(value.x, value.y) if _is_flat else value


func properties(all_declared: Array) -> Array[Dictionary]:
	var group := {
		name = "Parameters", type = TYPE_NIL, usage = PROPERTY_USAGE_GROUP, hint_string = PREFIX
	}
	var list: Array[Dictionary] = [group]
	for declared: Dictionary in all_declared:
		if declared.has("expr"):
			continue
		var property := {name = PREFIX + declared.name, type = _type_of(declared)}
		# One that is not set is not saved, so it follows the effect's own default.
		property.usage = PROPERTY_USAGE_EDITOR
		if values.has(declared.name):
			property.usage = PROPERTY_USAGE_DEFAULT
		if declared.has("color"):
			property.hint = PROPERTY_HINT_COLOR_NO_ALPHA
		elif declared.has("min") and declared.has("max"):
			property.hint = PROPERTY_HINT_RANGE
			property.hint_string = "%s,%s,0.001" % [declared.min, declared.max]
		list.append(property)
	return list


func _type_of(declared: Dictionary) -> Variant.Type:
	if declared.has("default"):
		return TYPE_FLOAT
	if declared.has("color"):
		return TYPE_COLOR
	return TYPE_VECTOR2 if _is_flat else TYPE_VECTOR3
