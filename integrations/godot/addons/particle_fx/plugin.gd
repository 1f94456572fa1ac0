@tool
extends EditorPlugin

const Exporter := preload("internal/exporter.gd")
const Assets := preload("internal/assets.gd")

var _exporter := Exporter.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(_reload)
	EditorInterface.get_resource_filesystem().resources_reload.connect(_reload)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	EditorInterface.get_resource_filesystem().resources_reimported.disconnect(_reload)
	EditorInterface.get_resource_filesystem().resources_reload.disconnect(_reload)


func _reload(paths: PackedStringArray) -> void:
	Assets.reopen(paths)
