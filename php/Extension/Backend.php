<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

use Fujin\Shuttle\Engine\Request;
use Fujin\Shuttle\Native\Depot;
use Fujin\Shuttle\Native\Resolver;

/** The engine's depot and resolver, with the connection and the options of one run. Each opens on first use. */
final class Backend
{
    private ?Depot $depot = null;

    private ?Resolver $resolver = null;

    /** @internal */
    public function __construct(
        private readonly Request $request,
    ) {}

    public function depot(): Depot
    {
        return $this->depot ??= Depot::connect($this->request->workplace->connectionSettings()->toRequest());
    }

    /** What it creates is handed to Shopware's indexers with the rest of the run. */
    public function resolver(): Resolver
    {
        return $this->resolver ??= Resolver::open(
            $this->depot(),
            $this->request->engineOptions(),
            $this->request->workplace->shop->writeRules(),
            $this->request->owner,
        );
    }
}
