set(parts
    dialogs/background dialogs/bake_dialog dialogs/command_palette dialogs/export_dialogs dialogs/figure_view
    dialogs/file_choice dialogs/file_watch dialogs/form_dialog dialogs/import_dialog dialogs/import_preview
    dialogs/model_links dialogs/model_loading dialogs/parts dialogs/preview_frame dialogs/ragdoll_dialog dialogs/relief
    dialogs/reload_offer dialogs/scene_export_dialog dialogs/scene_files dialogs/slice_view dialogs/surface_view
    dialogs/turntable
    document/arranging document/autosave document/problems document/text document/workspace
    export/film export/video_writer
    lab/chart lab/chart_line lab/curve_dialog lab/exports lab/lab_menus lab/plot_data lab/plots_panel lab/probe_marks
    lab/probes lab/recording_files lab/strokes lab/sweep_dialog lab/sweep_form lab/time_ruler lab/timeline_panel
    panels/actions panels/build_bar panels/combo_box panels/contact_table panels/debug_controls panels/display_menu
    panels/dock panels/field_editors panels/inspector panels/notice panels/number_field panels/physics_panel
    panels/problem_list panels/property_entry panels/property_form panels/property_rows panels/readout panels/render_hud
    panels/scene_model panels/scene_panel panels/stage_graph panels/text_field panels/theme panels/time_graph
    panels/tool_options panels/transport_bar panels/welcome panels/world_panel
    tools/aiming tools/arrangement tools/array_tool tools/building tools/cut_tool tools/fluid_building
    tools/gizmo_handles tools/gizmos tools/handling tools/joint_handles tools/joint_tool tools/measure_tool
    tools/overlay tools/pin_tool tools/pushing tools/rope_tool tools/scatter_tool tools/selecting tools/shape_tool
    tools/soft_building tools/toolbox
    viewport/axis_widget viewport/canvas viewport/mark_painting viewport/orbit_camera viewport/scene_picture
    viewport/viewport)
list(TRANSFORM parts APPEND .cpp)

tumble_room(editor MOC
    SOURCES ${parts}
    PUBLIC tumble_engine tumble_exchange tumble_render_passes tumble_scene Qt6::OpenGLWidgets Qt6::Widgets
    PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport
    PRECOMPILE <QApplication> <QComboBox> <QDialog> <QGridLayout> <QLabel> <QMenu> <QMouseEvent> <QPushButton> <QTimer>
               <QToolButton> <QUndoStack> <condition_variable> <filesystem> <future> <set> <glm/gtc/quaternion.hpp>)
if(LINUX)
    target_link_options(tumble_editor INTERFACE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/hide_qt_templates.map)
endif()
# Nothing here is hot, and it compiles much faster.
target_compile_options(tumble_editor PRIVATE $<$<CONFIG:Release>:-O1>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(tumble_editor icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
file(GLOB thumbnails CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/thumbnails/*.jpg)
qt_add_resources(tumble_editor thumbnails PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${thumbnails})
qt_add_resources(tumble_editor theme PREFIX / FILES panels/theme.qss)
