@tool
extends EditorExportPlugin
## Godot exports only what it has imported of a picture or a mesh, and effects read the files.

const Assets := preload("assets.gd")
const Drawing := preload("drawing.gd")

var _added: Dictionary[String, bool] = {}
var _has_effects := false
var _has_shaders := false


func _get_name() -> String:
	return "Particle FX"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	_has_effects = false
	_has_shaders = false


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	_has_shaders = _has_shaders or path == Drawing.SPATIAL.resource_path
	if type != "JSON":
		return
	var system: JSON = load(path)
	if system == null or not (system.data is Dictionary and system.data.has("emitters")):
		return
	_has_effects = true
	for file: String in Assets.new(system).files:
		if file != path and not _added.has(file) and FileAccess.file_exists(file):
			_added[file] = true
			add_file(file, FileAccess.get_file_as_bytes(file), false)


## An export of selected scenes leaves out what their scripts preload, and every extension.
func _export_end() -> void:
	if _has_effects and not _has_shaders:
		var addon := Drawing.SPATIAL.resource_path.get_base_dir().get_base_dir()
		var cure := "add %s/*.gd* to the preset's filter of files to export" % addon
		push_error("Particle FX is not in this export, so its effects will not play; " + cure)
