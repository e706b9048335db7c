farshore_component(assets PUBLIC farshore_world PRIVATE assimp::assimp meshoptimizer::meshoptimizer
    nlohmann_json::nlohmann_json)
