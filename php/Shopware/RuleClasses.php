<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Doctrine\DBAL\Exception as DatabaseException;
use Fujin\Shuttle\Engine\Condition;
use Fujin\Shuttle\Port\ConditionCheck;
use Shopware\Core\Content\Rule\Aggregate\RuleCondition\RuleConditionDefinition;
use Shopware\Core\Content\Rule\RuleValidator;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\DataAbstractionLayer\Write\Command\InsertCommand;
use Shopware\Core\Framework\DataAbstractionLayer\Write\EntityExistence;
use Shopware\Core\Framework\DataAbstractionLayer\Write\Validation\PreWriteValidationEvent;
use Shopware\Core\Framework\DataAbstractionLayer\Write\WriteContext;
use Shopware\Core\Framework\Rule\Collector\RuleConditionRegistry;
use Shopware\Core\Framework\Rule\Container\AndRule;
use Shopware\Core\Framework\Rule\Container\ContainerInterface;
use Shopware\Core\Framework\Uuid\Uuid;
use Shopware\Core\Framework\Validation\WriteConstraintViolationException;

/** Shows a condition to Shopware's RuleValidator as the insert that the DAL would make, so that both accept the same. */
final readonly class RuleClasses implements ConditionCheck
{
    public function __construct(
        private RuleValidator $validator,
        private RuleConditionRegistry $registry,
        private RuleConditionDefinition $definition,
    ) {}

    #[\Override]
    public function faults(Condition $condition): array
    {
        if (!$this->registry->has($condition->type)) {
            return ['this shop has no such condition type'];
        }

        try {
            return [...$this->violations($condition), ...$this->nestingFaults($condition)];
        } catch (\Throwable $refusal) {
            // A container throws on too many children, and some classes on a value that their constraints have not seen.
            return $refusal instanceof DatabaseException ? throw $refusal : [$refusal->getMessage()];
        }
    }

    /** @return list<string> */
    private function violations(Condition $condition): array
    {
        $payload = [
            'type' => $condition->type,
            'value' => json_encode($condition->value ?? [], JSON_THROW_ON_ERROR | JSON_PRESERVE_ZERO_FRACTION),
            'script_id' => $condition->scriptId === null ? null : Uuid::fromHexToBytes($condition->scriptId),
        ];
        $key = ['id' => Uuid::randomBytes()];
        $existence = EntityExistence::createForEntity(RuleConditionDefinition::ENTITY_NAME, $key);
        $event = new PreWriteValidationEvent(WriteContext::createFromContext(Context::createCLIContext()), [
            new InsertCommand($this->definition, $payload, $key, $existence, path: ''),
        ]);
        $this->validator->preValidate($event);

        $faults = [];
        /** @var list<WriteConstraintViolationException> $exceptions */
        $exceptions = $event->getExceptions()->getExceptions();
        foreach ($exceptions as $exception) {
            foreach ($exception->getViolations() as $violation) {
                $faults[] =
                    basename($violation->getPropertyPath())
                    . ': '
                    . rtrim((string) $violation->getMessage(), characters: '.');
            }
        }

        return $faults;
    }

    /**
     * RuleValidator leaves these to the rule indexer, which throws on each run or drops the children.
     *
     * @return list<string>
     */
    private function nestingFaults(Condition $condition): array
    {
        if ($condition->children < 1) {
            return [];
        }
        $container = clone $this->registry->getRuleInstance($condition->type);
        if (!$container instanceof ContainerInterface) {
            return ['it cannot have children'];
        }

        $container->setRules(array_fill(0, $condition->children, new AndRule()));

        return [];
    }
}
