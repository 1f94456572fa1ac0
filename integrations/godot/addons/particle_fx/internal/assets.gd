@tool
extends RefCounted
## A system with its atlas and meshes, which all the nodes that play it share.

## Its files have been read again.
signal reloaded

const Assets := preload("assets.gd")

static var _shared: Dictionary[int, WeakRef] = {}

var native: ParticleNativeEffect
## As the native effect gives it.
var description: Dictionary
var warnings: PackedStringArray
## Every file that it has asked for.
var files: PackedStringArray
var atlas: ImageTexture

var _system: JSON
var _meshes: Dictionary[int, ArrayMesh] = {}


static func of(system: JSON) -> Assets:
	var known: WeakRef = _shared.get(system.get_instance_id())
	var assets: Assets = known.get_ref() if known else null
	if assets == null:
		assets = Assets.new(system)
		assets.report()
		_shared[system.get_instance_id()] = weakref(assets)
	return assets


## Reads again those that are made of any of these files.
static func reopen(paths: PackedStringArray) -> void:
	for known: WeakRef in _shared.values():
		var assets: Assets = known.get_ref()
		if assets and Array(paths).any(assets.files.has):
			assets.open()
			assets.report()
			assets.reloaded.emit()


func _init(system: JSON) -> void:
	_system = system
	open()


func open() -> void:
	var path := _system.resource_path
	var is_file := FileAccess.file_exists(path)
	var text := FileAccess.get_file_as_bytes(path) if is_file else _data_as_text()
	files = [path]
	_meshes.clear()
	native = ParticleNativeEffect.new()
	description = JSON.parse_string(native.open(text, _read))
	warnings = description.warnings
	if is_playable():
		var size: Array = description.atlas_size
		var image := Image.create_from_data(
			size[0], size[1], false, Image.FORMAT_RGBA8, native.atlas()
		)
		atlas = ImageTexture.create_from_image(image)


func report() -> void:
	for warning in warnings:
		var message := "%s: %s" % [files[0] if files[0] else "A system", warning]
		if is_playable():
			push_warning(message)
		else:
			push_error(message)


func is_playable() -> bool:
	return description.has("emitters")


## The parameter of this name as the system declares it, or nothing.
func parameter(name: String) -> Dictionary:
	for declared: Dictionary in description.get("params", []):
		if declared.name == name:
			return declared
	return {}


func mesh(id: int) -> ArrayMesh:
	if not _meshes.has(id):
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = _array(id, Mesh.ARRAY_VERTEX).to_vector3_array()
		arrays[Mesh.ARRAY_NORMAL] = _array(id, Mesh.ARRAY_NORMAL).to_vector3_array()
		arrays[Mesh.ARRAY_COLOR] = _array(id, Mesh.ARRAY_COLOR).to_color_array()
		arrays[Mesh.ARRAY_TEX_UV] = _array(id, Mesh.ARRAY_TEX_UV).to_vector2_array()
		arrays[Mesh.ARRAY_TEX_UV2] = _array(id, Mesh.ARRAY_TEX_UV2).to_vector2_array()
		arrays[Mesh.ARRAY_INDEX] = _array(id, Mesh.ARRAY_INDEX).to_int32_array()
		_meshes[id] = ArrayMesh.new()
		_meshes[id].add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return _meshes[id]


func _array(id: int, type: Mesh.ArrayType) -> PackedByteArray:
	return native.mesh(id, type)


## For a system that a script has made, which has no file.
func _data_as_text() -> PackedByteArray:
	return JSON.stringify(_system.data, "", false, true).to_utf8_buffer()


func _read(relative: String) -> Variant:
	var path := _system.resource_path.get_base_dir().path_join(relative)
	files.append(path)
	if FileAccess.file_exists(path):
		return FileAccess.get_file_as_bytes(path)
	# A game that was exported with the plugin off has only what Godot imported.
	if path.get_extension().to_lower() == "png" and ResourceLoader.exists(path, "Texture2D"):
		var image := (load(path) as Texture2D).get_image()
		image.decompress()
		return image.save_png_to_buffer()
	return null
