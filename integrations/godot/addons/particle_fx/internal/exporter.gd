@tool
extends EditorExportPlugin
## Godot exports only what it has imported of a picture or a mesh, and effects read the files.

const Assets := preload("assets.gd")

var _added: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "Particle FX"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if type != "JSON":
		return
	var system: JSON = load(path)
	if system == null or not (system.data is Dictionary and system.data.has("emitters")):
		return
	for file: String in Assets.new(system).files:
		if file != path and not _added.has(file) and FileAccess.file_exists(file):
			_added[file] = true
			add_file(file, FileAccess.get_file_as_bytes(file), false)
