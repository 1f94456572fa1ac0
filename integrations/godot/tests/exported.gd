extends "support.gd"
## It runs from an exported pack, in a folder that has no project.


func test_a_pack_keeps_each_effects_sprites_and_meshes() -> void:
	expect(not FileAccess.file_exists("res://project.godot"))
	for name: String in ["materials/erosion_png", "scenes/file_mesh", "scenes/vertex_colors"]:
		var effect := add(ParticleEffect3D.new(), load("res://golden/%s.json" % name))
		effect.advance(0.6)
		expect(effect.get_live_count() > 0, name)


func test_the_demo_runs() -> void:
	viewport.add_child(load("res://demo/demo.tscn").instantiate())
	await see(0, 0)
	expect(viewport.get_node("Demo/Thruster").get_live_count() > 0)
