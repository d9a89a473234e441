"""Call the TRL reward as GRPOTrainer does. To train with it, pass it as `reward_funcs`."""

from numunits.adapters.trl import Reward

reward = Reward(penalty=0.5)
prompt = [{"role": "user", "content": "A path is 1.2 km long, and 300 m are added. How long is it now?"}]
responses = [
    "1.2 km = 1200 m, and 1200 + 300 = 1500. The answer is 1500 m.",
    "1.2 km = 120 m. The answer is 1.5 km.",
    "The answer is 1500 km.",
]
rewards = reward(
    prompts=[prompt] * 3,
    completions=[[{"role": "assistant", "content": response}] for response in responses],
    solution=["1.5 km"] * 3,
)
print(rewards)  # [1.0, 0.5, 0.0]
