# A conversation to watch with no key: ridgetext test samples/conversation.yaml
# The answers in conversation.recording.json are model-written, and were not recorded from the API.
data: sample
turns:
  - say: hey, made camp at pct 2410 last night and heading north. anything burning up ahead?
    expect:
      tools: [retrieve_wildfire_layer, generate_map]
      contains: [Alder Gap, 24 mi ahead]
      responder: model
      map: true

  # The model's first draft reassures. The checker stops it, and the model writes another.
  - say: so am I fine to keep going today?
    minutesLater: 10
    expect:
      contains: [cannot, Alder Gap]
      lacks: [should be fine]
      responder: model
