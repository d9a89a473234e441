"""Call the verl reward as its reward manager does. To train with it, add these to the trainer's command:

reward.custom_reward_function.path=pkg://numunits.adapters.verl
+reward.custom_reward_function.reward_kwargs.penalty=0.5
"""

from numunits.adapters.verl import compute_score

result = compute_score(
    data_source="conversions",
    solution_str="2小时 = 100分钟。答案是135分钟。",
    ground_truth="135分钟",
    extra_info={"question": "2小时15分钟 = ?分钟"},
    penalty=0.5,
)
print(result["score"], result["acc"])  # 0.5 1.0
