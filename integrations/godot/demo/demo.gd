extends Node3D
## Moves the thruster's throttle. Given a path after `--`, it saves a screenshot there and quits.

const SCREENSHOT_FRAME := 24

var _seconds := 0.0

@onready var _thruster: ParticleEffect2D = $Thruster


func _process(delta: float) -> void:
	_seconds += delta
	_thruster.set_parameter("throttle", 0.6 + 0.4 * sin(2.0 * _seconds))
	if Engine.get_process_frames() == SCREENSHOT_FRAME and OS.get_cmdline_user_args():
		await RenderingServer.frame_post_draw
		get_viewport().get_texture().get_image().save_png(OS.get_cmdline_user_args()[0])
		get_tree().quit()
