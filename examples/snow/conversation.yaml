# The answers in conversation.recording.json are model-written, and were not recorded from the API.
assistant: assistant.mjs
turns:
  - say: which routes cross avalanche zones?
    expect:
      tools: [query_layer, generate_map]
      contains: [Skyline Traverse crosses East Gully and North Bowl]
      map: true
  - say: where is it worst?
    expect:
      contains: [4 of 5, North Bowl]
