farshore_component(render PUBLIC farshore_core farshore_jobs PRIVATE OpenGL::GL)
